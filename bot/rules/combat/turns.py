"""Turn order. Each slot remembers the round it last acted in, so no reshuffle gives or costs a turn."""

from collections.abc import Sequence

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.combat import Fought, Joined, Left, TurnBegan
from bot.model.events.table import FightEnded, FightStarted
from bot.model.stats import Stat
from bot.model.table import Fight, Slot, Table
from bot.rules.action import Play, refuse_if_dead, refuse_if_waiting, status_of
from bot.rules.combat import effects
from bot.rules.crafting import downtime
from bot.rules.injury import checks, saves, upkeep

NO_FIGHT = "No fight is on. A GM begins one with /combat start."


def current(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal(NO_FIGHT)
    return table.fight


def start(play: Play, gm: int, without: Sequence[Character] = ()) -> None:
    if play.table.fight:
        raise Refusal("A fight is already on. /combat show has the order, and /combat end finishes it.")
    fighters = [
        each
        for each in play.table.characters
        if not (each.dead or each.away or each in without) and (not each.npc or play.system.is_conscious(each))
    ]
    if not fighters:
        raise Refusal("There is nobody to fight. Add characters with /character create or /npc add.")
    play.update(fight=Fight(turn=play.stamp, gm=gm))
    play.emit(FightStarted())
    downtime.lose_saved_days(play)
    for fighter in fighters:
        _seat(play, fighter, None)
    # Refusing now would throw the initiative away, so a waiting save only holds up its own turn.
    _advance_if_free(play)


def refuse_if_stale(table: Table, turn: int) -> None:
    if table.fight is None or table.fight.turn != turn:
        raise Refusal("That button is stale: its turn is over. /combat show has the current one.")


def next_turn(play: Play) -> None:
    current(play.table)
    refuse_if_waiting(each for each in dict.fromkeys((play.table.acting, _up_next(play))) if each)
    _advance_if_free(play)


def join(play: Play, character: Character, count: int | None = None) -> None:
    """Enter the fight, or move to another count."""
    fight = current(play.table)
    refuse_if_dead(character)
    refuse_if_waiting([character])
    if character.away:
        raise Refusal(f"{character.name} is away. Bring them back with /character edit away:False.")
    held = fight.slot_of(character)
    if held and count is None:
        raise Refusal(f"{character.name} is already in the fight. Give initiative to move them.")
    if held:
        play.put_slot(replace(held, vacated=True))
    slot = _seat(play, character, count)
    fight = current(play.table)

    if held and held.id == fight.acting:
        ahead = fight.order[: fight.position(slot.id)]
        if any(_still_to_act(play, each, fight.round) for each in ahead):
            play.put_slot(replace(slot, acted_round=fight.round - 1))  # A delay: the turn comes again.
            next_turn(play)
        else:
            play.update_fight(acting=slot.id)
    elif not held and fight.position(slot.id) < fight.position(fight.acting):
        play.put_slot(replace(slot, acted_round=fight.round))  # Their count has gone by this round.


def leave(play: Play, character: Character) -> None:
    if current(play.table).slot_of(character) is None:
        raise Refusal(f"{character.name} is not in the fight. /combat join puts them in.")
    refuse_if_waiting([character])
    play.emit(Left(who(character)))
    withdraw(play, [character])


def withdraw(play: Play, characters: Sequence[Character]) -> None:
    """Take characters out of any fight. The turn passes on if it was theirs."""
    acting = play.table.acting
    for character in characters:
        if slot := play.table.slot_of(character):
            play.put_slot(replace(slot, vacated=True))
            saves.make_owed(play, character)
    if acting and acting.id in {character.id for character in characters}:
        _advance_if_free(play)


def end(play: Play) -> None:
    fight = current(play.table)
    for slot in fight.present:
        saves.make_owed(play, play.get(slot.character))
    play.update(fight=None)
    for slot in fight.present:
        if not ((fighter := play.get(slot.character)).dead or fighter.waiting):
            play.put(upkeep.mend(play, fighter, in_full=True))
    effects.outlast_fight(play, fight)
    play.emit(FightEnded(fight.round))
    for slot in fight.present:
        character = play.get(slot.character)
        play.emit(Fought(who(character), slot.damage_taken, status_of(play.table, character)))
    _drop_unused_hits(play)


def end_if_deserted(play: Play) -> None:
    """Every action finishes with this: a fight with nobody living ends."""
    if play.table.fight and all(play.get(slot.character).dead for slot in play.table.fight.present):
        end(play)


def _seat(play: Play, character: Character, count: int | None) -> Slot:
    fight = current(play.table)
    die = None
    if count is None:
        die = play.die(play.total(character, Stat.INIT))
        count = die.total
    # Someone who moves, or leaves and comes back, keeps the record of what they did this round.
    earlier = max((s for s in fight.order if s.character == character.id), key=lambda s: s.id, default=None)
    slot = Slot(id=play.new_id(), character=character.id, count=count, modifier=character.init)
    if earlier:
        slot = replace(earlier, id=slot.id, count=count, modifier=character.init, vacated=False)

    timed_from = effects.slots_timed_from(play.table)
    order = [s for s in fight.order if s is not earlier or s.id in timed_from or s.id == fight.acting]
    rank = (count, character.init)
    position = sum((s.count, s.modifier) > rank for s in order)
    if tied := sum((s.count, s.modifier) == rank for s in order):
        position += play.roll(tied + 1) - 1  # The roll-off: every place among the tied is as likely.
    order.insert(position, slot)
    play.update_fight(order=tuple(order))
    play.emit(Joined(who(character), count, die, moved=earlier is not None and die is None))
    return slot


def _still_to_act(play: Play, slot: Slot, round_number: int) -> bool:
    return not slot.vacated and slot.acted_round < round_number and not play.get(slot.character).dead


def _next_slot(play: Play) -> tuple[int, Slot] | None:
    fight = current(play.table)
    for round_number in (fight.round, fight.round + 1):
        for slot in fight.order:
            if _still_to_act(play, slot, round_number):
                return round_number, slot
    return None


def _up_next(play: Play) -> Character | None:
    upcoming = _next_slot(play)
    return play.get(upcoming[1].character) if upcoming else None


def _advance_if_free(play: Play) -> None:
    """Begin the next turn, and the one after if its owner dies as it starts."""
    while upcoming := _next_slot(play):
        if play.get(upcoming[1].character).waiting or not _begin_turn(play, *upcoming).dead:
            return


def _begin_turn(play: Play, round_number: int, slot: Slot) -> Character:
    play.update_fight(round=round_number, acting=slot.id, turn=play.stamp)
    slot = replace(slot, acted_round=round_number, flat_footed=False)
    play.put_slot(slot)
    _sweep_vacated(play)
    _drop_unused_hits(play)
    play.emit(TurnBegan(who(play.get(slot.character)), round_number))

    effects.expire(play)
    character = play.get(slot.character)
    if character.dead or not (character.waiting or character.health.owed or upkeep.is_called_for(play, character)):
        return character
    if character.waiting:  # What just ran out has told of its save already.
        return play.put(checks.with_owed_due(character).with_health(turn_begins=True))
    return saves.run(play, checks.with_owed_due(character).with_health(turn_begins=True))


def _sweep_vacated(play: Play) -> None:
    fight = current(play.table)
    timed_from = effects.slots_timed_from(play.table)
    play.update_fight(
        order=tuple(s for s in fight.order if not s.vacated or s.id in timed_from or s.acted_round == fight.round)
    )


def _drop_unused_hits(play: Play) -> None:
    for character in play.table.characters:
        # Rolls that wait for an AC were made in their turn, and stand.
        volley = character.volley if character.volley and character.volley.awaiting is not None else None
        if character.unused or volley is not character.volley:
            play.put(replace(character, unused=None, unused_stamp=0, volley=volley))
