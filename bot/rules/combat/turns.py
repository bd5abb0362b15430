"""Turn order. Each slot remembers the round it last acted in, so no reshuffle gives or costs a turn."""

from collections.abc import Callable, Sequence
from functools import partial
from operator import attrgetter

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect_template import Flag
from bot.model.events import is_wholly_hidden
from bot.model.events.base import who
from bot.model.events.combat import EffectEnded, Fought, HiddenTurn, Left, ReadyLapsed, TurnBegan, TurnPassed
from bot.model.events.table import FightEnded, FightStarted
from bot.model.table import Fight, InitiativeEntry, Table
from bot.model.use import Waits
from bot.rules.actions.run import dropping
from bot.rules.combat import arrivals, grappling, initiative, summons
from bot.rules.combat.initiative import current
from bot.rules.crafting import downtime
from bot.rules.damage import guarding
from bot.rules.effects import ending
from bot.rules.injury import due_saves, saves, upkeep
from bot.rules.injury.systems import InjurySystem
from bot.rules.magic import concentration
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting, status_of
from bot.rules.powers.class_features import songs


def start(
    play: Play,
    gm: int,
    without: Sequence[Character] = (),
    surprised: Sequence[Character] = (),
    *,
    together: bool = False,
) -> None:
    if play.table.fight:
        raise Refusal("A fight is already on. /combat show has the order, and /combat end finishes it.")
    fighters = [each for each in play.table.characters if would_fight(play.system, each) and each not in without]
    in_view = [each for each in fighters if not each.hidden]
    if not in_view:
        raise Refusal("There is nobody to fight. Add characters with /character create or /npc add.")
    if absent := [each.name for each in surprised if each not in fighters and not each.dead]:
        raise Refusal(f"surprised names {names.listed(absent)}, who would not be in this fight. Leave them out.")
    # A surprise round for the hidden alone would give them away, so they sit out round 1 instead.
    surprise = any(each in surprised for each in in_view)
    play.update(fight=Fight(turn=play.stamp, gm=gm, surprise=surprise, together=together))
    play.emit(FightStarted(surprise))
    downtime.lose_saved_days(play)
    for fighter in _leaders_first(fighters):
        initiative.enter(play, fighter, None, surprised=fighter in surprised)
    # With nobody in sight to act in a surprise round, it is held open for an ambush.
    if any(each not in surprised for each in in_view):
        # Refusing now would throw the initiative away, so a waiting save only holds up its own turn.
        advance_if_free(play)
    else:
        cue(play, [e for e in current(play.table).present if not e.acted_round and play.get(e.character).hidden])


def would_fight(system: InjurySystem, character: Character) -> bool:
    """In a fight that began now. A fallen player character still takes a place, for their saves."""
    return not (character.dead or character.away) and (not character.npc or system.is_conscious(character))


def refuse_if_stale(table: Table, turn: int) -> None:
    if table.fight is None or table.fight.turn != turn:
        raise Refusal("That button is stale: its turn is over. /combat show has the current one.")


def next_turn(play: Play) -> None:
    refuse_unless_free(play)
    advance_if_free(play)


def refuse_unless_free(play: Play) -> None:
    upcoming = coming_turn(play)
    up_next = [play.get(entry.character) for entry in upcoming[1]] if upcoming else []
    refuse_if_waiting({each.id: each for each in (*play.table.all_acting, *up_next)}.values())


def join(play: Play, character: Character, count: int | None = None) -> None:
    """Enter the fight, or move to another count."""
    fight = current(play.table)
    refuse_if_dead(character)
    refuse_if_waiting([character])
    if character.away:
        raise Refusal(f"{character.name} is away. Bring them back with /character edit away:False.")
    held = fight.initiative_of(character)
    if held and count is None:
        raise Refusal(f"{character.name} is already in the fight. Give initiative to move them.")
    moving = [character, *initiative.followers(play.table, character)]
    others_are_up = any(each not in moving for each in play.table.all_acting)
    somebody_was_up = play.table.acting is not None
    if held:
        play.put_initiative(replace(held, vacated=True))
    entry = initiative.enter(play, character, count)
    was_up, fight = held in fight.up, current(play.table)
    ahead = fight.order[: fight.position(entry.id)]

    delays = held is not None and (
        held.delaying
        or (was_up and others_are_up and entry.count < held.count)
        or (was_up and any(_still_to_act(play, each, fight.round) for each in ahead))
    )
    if delays:
        play.put_initiative(replace(entry, acted_round=fight.round - 1))  # The turn comes again.
    elif not held and not entry.group and fight.position(entry.id) < fight.position(fight.acting):
        play.put_initiative(replace(entry, acted_round=fight.round))  # Their count has gone by this round.
    initiative.gather(play, character, held)
    if was_up and not others_are_up:
        if delays:
            next_turn(play)
        else:
            play.update_fight(acting=entry.id)
    elif somebody_was_up and play.table.acting is None:
        advance_if_free(play)


def share(play: Play, leader: Character) -> None:
    """Someone has begun to act with this character."""
    somebody_was_up = play.table.acting is not None
    initiative.gather(play, leader)
    if somebody_was_up and play.table.acting is None:
        advance_if_free(play)


def leave(play: Play, character: Character) -> None:
    if current(play.table).initiative_of(character) is None:
        raise Refusal(f"{character.name} is not in the fight. /combat join puts them in.")
    refuse_if_waiting([character])
    play.emit(Left(who(character)))
    withdraw(play, [character])


def withdraw(play: Play, characters: Sequence[Character]) -> None:
    """Take characters out of any fight. The turn passes on if it was theirs alone."""
    somebody_was_up = play.table.acting is not None
    for character in characters:
        if entry := play.table.initiative_of(character):
            play.put_initiative(replace(entry, vacated=True))
            saves.make_owed(play, character)
    if somebody_was_up and play.table.acting is None:
        advance_if_free(play)


def end(play: Play) -> None:
    fight = current(play.table)
    for entry in fight.present:
        saves.make_owed(play, play.get(entry.character))
    play.update(fight=None)
    for entry in fight.present:
        if not ((fighter := play.get(entry.character)).dead or fighter.waiting):
            play.put(upkeep.mend(play, fighter, in_full=True))
    ending.outlast_fight(play, fight)
    summons.dismiss_the_spent(play)
    play.emit(FightEnded(max(1, fight.round_as_told)))
    for entry in fight.present:
        if character := play.table.character(entry.character):
            play.emit(Fought(who(character), entry.damage_taken, status_of(play.table, character)))
    _drop_unused_hits(play)


def end_if_deserted(play: Play) -> None:
    """A fight with nobody living in sight ends."""
    if play.table.fight:
        fighters = {entry.character for entry in play.table.fight.present}
        if not any(each.id in fighters and not (each.dead or each.hidden) for each in play.table.characters):
            end(play)


def settle(play: Play) -> None:
    """Every action finishes with this."""
    for entry in play.table.fight.order if play.table.fight else ():
        if entry.flat_footed and entry.just_roused:  # For the length of an ambusher's attack.
            play.put_initiative(replace(entry, flat_footed=False))
    arrivals.admit_what_split_off(play)
    guarding.take_what_was_passed_on(play)
    concentration.end_what_has_lapsed(play)
    somebody_was_up = play.table.acting is not None
    if summons.dismiss_the_spent(play) and somebody_was_up and play.table.acting is None:
        advance_if_free(play)
        guarding.take_what_was_passed_on(play)
    end_if_deserted(play)
    guarding.end_broken_links(play)
    grappling.end_broken_holds(play)
    songs.fade_where_silent(play)
    _drop_what_names_the_departed(play)


def advance_if_free(play: Play) -> None:
    """Begin the next turn, and the one after for as long as there is nothing to do in them."""
    while upcoming := coming_turn(play):
        round_number, entries = upcoming
        coming = [play.get(entry.character) for entry in entries]
        if any(map(attrgetter("waiting"), coming)):
            return
        rolls = any(map(_has_a_roll, coming))
        begin_turn(play, round_number, entries)
        living = [each for each in play.table.all_acting if not each.dead]
        if living and (rolls or not all(_is_idle(play, each) for each in living) or not _anyone_can_act(play)):
            return
        for idle in living:
            holding = (each.name for each in idle.effects if Flag.NO_ACTIONS in each.flags)
            because = next(holding) if play.system.is_conscious(idle) else play.system.condition(idle)
            play.emit(TurnPassed(who(idle), because))


def begin_turn(play: Play, round_number: int, entries: Sequence[InitiativeEntry]) -> None:
    play.update_fight(round=round_number, acting=entries[0].id, turn=play.stamp)
    fight = current(play.table)
    for entry in fight.sharing_with(entries[0]):
        if entry.acted_round == round_number and not entry.vacated:
            play.put_initiative(replace(entry, acted_apart=True))
    # A group's turn is named for one who is on their feet.
    for index, entry in enumerate(sorted(entries, key=lambda e: not play.system.is_conscious(play.get(e.character)))):
        begun = replace(entry, acted_round=round_number, acted_apart=False, delaying=False, readied=False)
        play.put_initiative(replace(begun, flat_footed=False, just_roused=entry.flat_footed))
        play.emit(TurnBegan(who(play.get(entry.character)), fight.round_as_told, sharing=index > 0))
    for entry in entries:
        if entry.readied:
            play.emit(ReadyLapsed(who(play.get(entry.character))))
    initiative.sweep_vacated(play)
    _drop_unused_hits(play)
    _hiding_dice(play, ending.expire)
    summons.dismiss_the_spent(play)
    passed = _pass_the_hidden(play)
    for entry in (*passed, *entries):
        if character := play.table.character(entry.character):
            _hiding_dice(play, partial(start_of_turn, character=character))
    if passed:
        cue(play, passed, ahead=False)


def hidden_ahead_of(play: Play, round_number: int, coming: InitiativeEntry) -> list[tuple[InitiativeEntry, int]]:
    """The hidden with a turn to take before that one or with it, each with the round of theirs."""
    hidden = {each.id for each in play.table.characters if each.hidden and not each.dead}
    fight, ahead = current(play.table), []
    for entry in (each for each in fight.present if each.character in hidden):
        latest = round_number - (entry.turn != coming.turn and fight.position(entry.id) > fight.position(coming.id))
        if entry.acted_round < latest:
            ahead.append((entry, latest))
    return ahead


def cue(play: Play, entries: Sequence[InitiativeEntry], *, ahead: bool = True) -> bool:
    """Gives a GM the turns of those of these hidden who can act, and says whether any can.

    A turn that is `ahead` comes before the next one in sight, which has not begun.
    """
    cued_in, cued = current(play.table).turn if ahead else 0, False
    for character in filter(None, (play.table.character(each.character) for each in entries)):
        if entry := play.table.initiative_of(character):
            able = not character.dead and (character.waiting or can_act(play, character))
            play.put_initiative(replace(entry, unplayed=play.stamp * able, cued_in=cued_in * able))
            if able:
                play.emit(HiddenTurn(who(character)))
            cued |= able
    return cued


def can_act(play: Play, character: Character) -> bool:
    return not character.dead and play.system.is_conscious(character) and not _is_held(character)


def _hiding_dice(play: Play, rule: Callable[[Play], None]) -> None:
    """A die rolled for the hidden alone does not bar a player's undo, or the refusal would give them away."""
    used_dice, told = play.used_dice, len(play.events)
    rule(play)
    if play.used_dice and not used_dice:
        dice = (event for event in play.events[told:] if not isinstance(event, EffectEnded))
        play.used_dice = not is_wholly_hidden(list(dice))


def _leaders_first(fighters: Sequence[Character]) -> list[Character]:
    """Each is followed by those who act with them."""
    place = {each.id: index for index, each in enumerate(fighters)}

    def line_to(fighter: Character) -> list[int]:
        line = [place[fighter.id]]
        while (leader := fighters[line[0]].acts_with) in place and leader and place[leader] not in line:
            line.insert(0, place[leader])
        return line

    return sorted(fighters, key=line_to)


def _still_to_act(play: Play, entry: InitiativeEntry, round_number: int) -> bool:
    if entry.vacated or entry.acted_round >= round_number:
        return False
    character = play.get(entry.character)
    return not (character.dead or character.hidden)


def coming_turn(play: Play) -> tuple[int, list[InitiativeEntry]] | None:
    fight = current(play.table)
    for round_number in (fight.round, fight.round + 1):
        for first in fight.order:
            if first.acted_round < round_number and _still_to_act(play, first, round_number):
                return round_number, [e for e in fight.sharing_with(first) if _still_to_act(play, e, round_number)]
    return None


def _has_a_roll(character: Character) -> bool:
    return character.dying or bool(character.health.owed)


def _is_held(character: Character) -> bool:
    return any(Flag.NO_ACTIONS in each.flags and Flag.KEEPS_A_TURN not in each.flags for each in character.effects)


def _is_idle(play: Play, character: Character) -> bool:
    return not (character.waiting or character.dying or can_act(play, character))


def _anyone_can_act(play: Play) -> bool:
    """Otherwise turns would be passed for ever."""
    fighters = (play.get(entry.character) for entry in current(play.table).present)
    return any(not (each.dead or each.hidden or _is_idle(play, each)) for each in fighters)


def _pass_the_hidden(play: Play) -> list[InitiativeEntry]:
    """The fight cannot wait at a hidden place without giving it away, so it goes by."""
    if not any(map(attrgetter("hidden"), play.table.characters)):
        return []
    fight = current(play.table)
    passed = hidden_ahead_of(play, fight.round, fight.order[fight.position(fight.acting)])
    for entry, latest in passed:
        play.put_initiative(replace(entry, acted_round=latest, acted_apart=False, flat_footed=False))
    return [entry for entry, _ in passed]


def start_of_turn(play: Play, character: Character) -> None:
    if character.dead or not (character.waiting or character.health.owed or upkeep.is_called_for(play, character)):
        return
    begun = due_saves.with_owed_due(character).with_health(turn_begins=True)
    if character.waiting:
        play.put(begun)  # What just ran out has told of its save already.
    else:
        saves.run(play, begun)


def _drop_what_names_the_departed(play: Play) -> None:
    """Nobody could give the AC of someone who has left the table, or allow what they asked."""
    for character in play.table.characters:
        for pending in character.pending:
            needed = {Waits.AC: pending.use.targets[0], Waits.LEAVE: pending.use.actor}.get(pending.waits)
            if needed is not None and play.table.character(needed) is None:
                holder = play.get(character.id)
                play.put(replace(holder, pending=tuple(each for each in holder.pending if each is not pending)))


def _drop_unused_hits(play: Play) -> None:
    """Rolls that wait for an AC were made in their turn, and stand. So does a request, for as long as the fight."""
    lapsing = (Waits.TARGET,) if play.table.fight else (Waits.TARGET, Waits.LEAVE)
    for character in play.table.characters:
        if character.pending and (kept := dropping(character, *lapsing)) is not character:
            play.put(kept)
