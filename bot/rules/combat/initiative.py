"""Places in the order. Those who share a turn sit side by side, and the hidden never bear on anyone else's place."""

from collections.abc import Sequence
from operator import attrgetter

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.combat import Joined
from bot.model.stats import Stat
from bot.model.table import FIRST_HIDDEN_ID, Fight, InitiativeEntry, Table
from bot.rules.effects import ending
from bot.rules.play import Play
from bot.rules.stats.figures import stat

NO_FIGHT = "No fight is on. A GM begins one with /combat start."


def current(table: Table) -> Fight:
    if table.fight is None:
        raise Refusal(NO_FIGHT)
    return table.fight


def enter(play: Play, character: Character, count: int | None, *, surprised: bool = False) -> InitiativeEntry:
    """At a count, at a roll of initiative, or with those whose turn they share."""
    if count is None and (host := _host(play, character)):
        return enter_with(play, character, host, surprised=surprised)
    die = None
    if count is None:
        die = play.die(play.total(character, Stat.INIT))
        count = die.total
    moved = _earlier(play, character) is not None and die is None
    entry = _new_entry(play, character, count, _modifier(character), surprised=surprised)
    _insert(play, entry, _position(play, entry, hidden=character.hidden))
    play.emit(Joined(who(character), count, die, moved, surprised=surprised))
    return entry


def enter_with(
    play: Play,
    character: Character,
    host: InitiativeEntry,
    *,
    surprised: bool = False,
    record: InitiativeEntry | None = None,
) -> InitiativeEntry:
    """`record` says when they last had a turn. A newcomer's has come or gone with the host's."""
    entry, fight = _new_entry(play, character, host.count, host.modifier, surprised=surprised), current(play.table)
    if record:
        acted, apart = record.acted_round, record.acted_apart
    else:
        own_surprise = fight.round_as_told == 0 and host.flat_footed and not character.summoned
        acted = entry.acted_round if own_surprise else max(host.acted_round, entry.acted_round)
        apart = entry.acted_round == fight.round or host.acted_apart
    entry = replace(entry, group=host.turn, acted_round=acted, acted_apart=apart, delaying=host.delaying)
    entry = replace(entry, flat_footed=False) if character.summoned else entry
    _insert(play, entry, _after(current(play.table), host))
    play.emit(Joined(who(character), host.count, sharing=True, surprised=surprised))
    return entry


def gather(play: Play, leader: Character, left: InitiativeEntry | None = None) -> None:
    """Brings those who act with this character to their side. `left` is the place that the leader has moved from."""
    host, up = play.table.initiative_of(leader), play.table.all_acting
    for follower in followers(play.table, leader):
        held = play.table.initiative_of(follower)
        if host is None or follower.hidden != leader.hidden:
            continue
        if held is None:
            if follower.summoned and left is None and not (follower.dead or follower.away):
                enter_with(play, follower, host)
        elif held.turn != host.turn:
            # Nobody gains or loses a turn by it: one that is cut short, or was being delayed, comes again.
            acted = min(held.acted_round, current(play.table).round - (follower in up or held.delaying))
            in_step = left and _last_turn(held) == _last_turn(left)
            play.put_initiative(replace(held, vacated=True))
            enter_with(
                play, follower, host, record=host if in_step else replace(held, acted_round=acted, acted_apart=True)
            )


def followers(table: Table, leader: Character) -> list[Character]:
    """Their companions and creatures, and what those companions have summoned."""
    near = [each for each in table.characters if each.acts_with == leader.id]
    ids = {each.id for each in near} - {leader.id}
    return near + [each for each in table.characters if each.summoned and each.acts_with in ids]


def move_next(play: Play, entries: Sequence[InitiativeEntry]) -> int:
    """To just after whoever is up, with this round's turn still to come. Returns their new count."""
    fight = current(play.table)
    acting = next((entry for entry in fight.order if entry.id == fight.acting), None)
    beside = acting or next(entry for entry in fight.present if not play.get(entry.character).hidden)
    position, group = _after(fight, acting) if acting else 0, 0
    for entry in entries:
        play.put_initiative(replace(entry, vacated=True))
        moved = replace(entry, id=play.new_id(), count=beside.count, modifier=beside.modifier, group=group)
        moved = replace(moved, delaying=False, acted_round=fight.round - 1)
        order = current(play.table).order
        play.update_fight(order=(*order[:position], moved, *order[position:]))
        position, group = position + 1, moved.turn
    return beside.count


def move_ahead(play: Play, entry: InitiativeEntry, of: InitiativeEntry) -> InitiativeEntry:
    """To just before that turn, at its count."""
    play.put_initiative(replace(entry, vacated=True))
    moved = replace(entry, id=play.new_id(), count=of.count, modifier=of.modifier, group=0)
    _insert(play, moved, next(index for index, each in enumerate(current(play.table).order) if each.turn == of.turn))
    return moved


def sweep_vacated(play: Play) -> None:
    fight = current(play.table)
    if any(map(attrgetter("vacated"), fight.order)):
        timed_from = ending.entries_timed_from(play.table)
        kept = (s for s in fight.order if not s.vacated or s.id in timed_from or s.acted_round == fight.round)
        play.update_fight(order=tuple(kept))


def _modifier(character: Character) -> int:
    """It breaks ties."""
    return max(-limits.BONUS, min(stat(character, Stat.INIT).base, limits.BONUS))


def _host(play: Play, character: Character) -> InitiativeEntry | None:
    fight = current(play.table)

    def shares_with(other: Character) -> bool:
        if character.acts_with is not None or other.hidden != character.hidden:
            return other.id == character.acts_with and other.hidden == character.hidden
        of_a_kind = names.key(names.stem(other.name)) == names.key(names.stem(character.name))
        return fight.together and of_a_kind and not (other.with_the_party or character.with_the_party or other.dead)

    if character.acts_with is None and not fight.together:
        return None
    return next((entry for entry in fight.present if shares_with(play.get(entry.character))), None)


def _last_turn(entry: InitiativeEntry) -> tuple[int, int, bool]:
    return entry.turn, entry.acted_round, entry.acted_apart


def _earlier(play: Play, character: Character) -> InitiativeEntry | None:
    theirs = [entry for entry in current(play.table).order if entry.character == character.id]
    # A revealed NPC's first slot is numbered among the hidden.
    return max(theirs, key=lambda entry: (entry.id < FIRST_HIDDEN_ID, entry.id), default=None)


def _new_entry(play: Play, character: Character, count: int, modifier: int, *, surprised: bool) -> InitiativeEntry:
    """Someone who moves, or leaves and comes back, keeps the record of what they did this round."""
    fight, earlier, number = current(play.table), _earlier(play, character), play.new_id(hidden=character.hidden)
    if earlier is None:
        return InitiativeEntry(
            id=number, character=character.id, count=count, modifier=modifier, acted_round=int(surprised)
        )
    if earlier.id != fight.acting and earlier.id not in ending.entries_timed_from(play.table):
        play.update_fight(order=tuple(entry for entry in fight.order if entry is not earlier))
    entry = replace(earlier, id=number, count=count, modifier=modifier, group=0, vacated=False)
    return replace(entry, delaying=False, readied=False)


def _position(play: Play, entry: InitiativeEntry, *, hidden: bool) -> int:
    order, rank = current(play.table).order, (entry.count, entry.modifier)
    ahead = [index for index, each in enumerate(order) if (each.count, each.modifier) > rank]
    tied = [(index, each) for index, each in enumerate(order) if (each.count, each.modifier) == rank]
    if hidden:
        return len(ahead) + len(tied)
    secret = {each.id for each in play.table.characters if each.hidden}
    seen = (
        (index, each)
        for index, each in tied
        if each.character not in secret and not (each.vacated and each.id >= FIRST_HIDDEN_ID)
    )
    ends = list({each.turn: index + 1 for index, each in seen}.values())
    # The roll-off: every place among the tied turns is as likely.
    return [len(ahead), *ends][play.roll(len(ends) + 1) - 1] if ends else len(ahead)


def _after(fight: Fight, entry: InitiativeEntry) -> int:
    return 1 + max(index for index, each in enumerate(fight.order) if each.turn == entry.turn)


def _insert(play: Play, entry: InitiativeEntry, position: int) -> None:
    order = current(play.table).order
    play.update_fight(order=(*order[:position], entry, *order[position:]))
