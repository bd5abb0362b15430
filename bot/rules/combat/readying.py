"""Holding an action for a trigger. It interrupts whoever is up, and is lost if the next turn comes first."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.combat import Readied, ReadyTaken
from bot.model.table import InitiativeEntry
from bot.rules.combat import initiative, turns
from bot.rules.play import Play, refuse_if_waiting


def ready(play: Play, character: Character, comment: str = "") -> None:
    """It ends the turn, unless someone who shares it may still act."""
    entry, up = initiative.current(play.table).initiative_of(character), play.table.all_acting
    if entry is None or character not in up:
        raise Refusal(f"It is not {character.name}'s turn, and an action is readied on one's own.")
    if entry.readied:
        raise Refusal(f"{character.name} has an action readied already.")
    _refuse_unless_able(play, character)
    play.put_initiative(replace(entry, readied=True))
    play.emit(Readied(who(character), comment))
    if all(each.readied or not turns.can_act(play, play.get(each.character)) for each in _in_sight_and_up(play)):
        turns.next_turn(play)


def take(play: Play, character: Character) -> None:
    entry = play.table.initiative_of(character)
    if entry is None or not entry.readied:
        raise Refusal(f"{character.name} has no action readied any more. /combat show has the order.")
    _refuse_unless_able(play, character)
    fight = initiative.current(play.table)
    acting = fight.order[fight.position(fight.acting)]
    if _in_sight_and_up(play) == [entry]:
        raise Refusal(f"It is still {character.name}'s own turn. Press Next turn first.")
    costs_a_turn = entry.acted_round < fight.round
    moved = initiative.move_ahead(play, entry, acting)
    play.put_initiative(replace(moved, readied=False, acted_round=fight.round, acted_apart=False))
    play.emit(ReadyTaken(who(character), moved.count, costs_a_turn))
    if costs_a_turn:
        turns.start_of_turn(play, character)


def _in_sight_and_up(play: Play) -> list[InitiativeEntry]:
    return [entry for entry in initiative.current(play.table).up if not play.get(entry.character).hidden]


def _refuse_unless_able(play: Play, character: Character) -> None:
    refuse_if_waiting([character])
    if not turns.can_act(play, character) or character.has_flag(Flag.NO_ACTIONS):
        raise Refusal(f"{character.name} can take no action now.")
