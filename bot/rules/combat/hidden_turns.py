"""A hidden NPC's turn, which only a GM knows of.

When a GM ends a turn, the fight stops before the hidden, and players see the old turn go on. When anything else moves
the fight, stopping would give them away. It goes past, and their turn is kept for a GM until their next one comes.
"""

from collections.abc import Sequence

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.combat import HiddenTurn
from bot.model.table import Fight, InitiativeEntry, Table
from bot.rules.combat import turns
from bot.rules.combat.initiative import current
from bot.rules.play import Play


def unplayed(table: Table) -> list[InitiativeEntry]:
    entries = [entry for entry in table.fight.order if _is_due(table.fight, entry)] if table.fight else []
    living = {each.id for each in table.characters if each.hidden and not each.dead} if entries else ()
    return [entry for entry in entries if entry.character in living]


def _is_due(fight: Fight, entry: InitiativeEntry) -> bool:
    """A turn that a GM was stopped for has not come after all, if another has begun ahead of it."""
    return bool(entry.unplayed) and entry.cued_in in (0, fight.turn) and not entry.vacated


def is_ahead(fight: Fight, entry: InitiativeEntry) -> bool:
    """Whether a GM was stopped for it, and the fight has not moved since."""
    return bool(entry.unplayed) and entry.cued_in == fight.turn


def next_turn_by_a_gm(play: Play, *, stops_again: bool = False) -> None:
    """`stops_again` is for a button, which may be pressed twice by mistake."""
    turns.refuse_unless_free(play)
    fight, coming = current(play.table), turns.coming_turn(play)
    hidden = [entry for entry, _ in turns.hidden_ahead_of(play, coming[0], coming[1][0])] if coming else []
    if not ((stops_again or not any(is_ahead(fight, each) for each in hidden)) and turns.cue(play, hidden)):
        turns.advance_if_free(play)


def finish(play: Play, up_to: int) -> None:
    """Ends the hidden turns that had come by that action. If the fight was stopped for one, it goes on."""
    over = [entry for entry in unplayed(play.table) if entry.unplayed <= up_to]
    if not over:
        raise Refusal("That card is stale: the fight has moved on. /gm screen has any hidden turn that is waiting.")
    fight = current(play.table)
    ahead = {entry.id for entry in over if is_ahead(fight, entry)}
    surprise = any(is_an_ambush(fight, entry) for entry in over)
    for entry in over:
        spent = replace(entry, acted_round=fight.round, flat_footed=False) if is_an_ambush(fight, entry) else entry
        play.put_initiative(replace(spent, unplayed=0))
        play.emit(HiddenTurn(who(play.get(entry.character)), over=True))
    if ahead and surprise:
        next_turn_by_a_gm(play)  # They may be first in round 1 as well.
    elif ahead:
        turns.next_turn(play)
        for entry in (each for each in unplayed(play.table) if each.id in ahead):
            play.put_initiative(replace(entry, unplayed=0))


def acts_next(fight: Fight, entry: InitiativeEntry) -> bool:
    """Whether this round's turn has gone by unplayed, so that it is still theirs once they are seen."""
    return bool(entry.unplayed) and not entry.cued_in and entry.acted_round == fight.round and entry not in fight.up


def come_into_view(play: Play, shown: Sequence[Character], attackers: Sequence[Character]) -> None:
    """A turn that the fight stopped for begins in the open. One that has gone by is spent by attacking."""
    fight = play.table.fight
    if fight is None:
        return
    entries = [entry for each in shown if (entry := fight.initiative_of(each)) and entry.unplayed]
    attacking = {each.id for each in attackers}
    for entry in entries:
        back = acts_next(fight, entry) and entry.character not in attacking
        play.put_initiative(replace(entry, unplayed=0, acted_round=entry.acted_round - back))
    for entry in current(play.table).present if attackers else ():
        if entry.character in attacking and is_an_ambush(fight, entry):
            play.put_initiative(replace(entry, acted_round=fight.round, flat_footed=False))
    acting = (entry for entry in entries if entry.character in attacking or not attacking)
    if ahead := {entry.id for entry in acting if is_ahead(fight, entry) and not is_an_ambush(fight, entry)}:
        coming = turns.coming_turn(play)
        if coming and any(entry.id in ahead for entry in coming[1]):
            turns.next_turn(play)
    elif any(entry.character in attacking and entry.unplayed == fight.turn and not entry.cued_in for entry in entries):
        # Their turn came before this one, so whoever has only now stopped being flat-footed still was.
        for entry in (each for each in fight.up if each.just_roused):
            play.put_initiative(replace(entry, flat_footed=True))


def is_an_ambush(fight: Fight, entry: InitiativeEntry) -> bool:
    """Whether they are still to act in a surprise round that is held open."""
    return fight.acting is None and fight.round_as_told == 0 and not entry.acted_round
