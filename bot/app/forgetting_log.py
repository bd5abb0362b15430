"""A table's log as it would be without a member."""

from collections.abc import Collection, Mapping, Sequence

from bot.app.typed_words import EFFECT, NOTE, REMARK, SPELL, TypedWords, is_a_form_of, words_in
from bot.core import names
from bot.core.value import replace
from bot.model import sources
from bot.model.events import Event, Mark, of_kind
from bot.model.events.attack import Attacked
from bot.model.events.base import Personal
from bot.model.events.combat import TurnBegan
from bot.model.events.injury import FirstAid, LeaveAsked, Saved, Standing, Struck
from bot.model.events.powers import Recurred, Used
from bot.model.events.table import AndMore, DiceRolled, Illegible, Postponed, Warned
from bot.model.events.treasure import without_partners
from bot.model.table import Table
from bot.model.who import Who
from bot.store import documents
from bot.store.log import LogReader, Row, subjects_of

_RULED = (EFFECT, NOTE)
_SET_THE_RULES_GOING = Used | Recurred | Attacked | Saved | TurnBegan
_ECHOING = '"TakenBack"'


class _Authors:
    """A source or an effect's name belongs to whoever brought it up first. It only passes through later actions."""

    def __init__(self, user: int) -> None:
        self._user = user
        self.theirs: set[tuple[str, str]] = set()
        self.seen: set[tuple[str, str]] = set()
        self.made_to_wait: dict[int, int | None] = {}  # By character, whose action gave them the save that waits.

    def read(self, author: int | None, events: Sequence[Event], *, stands: bool) -> None:
        by_the_rules, of_their_spell = False, False
        for event in events:
            if isinstance(event, Used | Recurred | Saved | LeaveAsked) and self._is_their_spell(_action_in(event)):
                of_their_spell = True
            asked_by_someone = isinstance(event, LeaveAsked) and isinstance(event.source, Who)
            by_the_rules = by_the_rules or asked_by_someone or isinstance(event, _SET_THE_RULES_GOING)
            if of_their_spell:
                self.theirs |= {word for word in words_in(event) if word[0] in _RULED and word not in self.seen}
            # A blow that waits for a save is first told in the entry of whoever answers it.
            cause = self.made_to_wait.get(event.who.id, author) if isinstance(event, Struck) else author
            self.credit(cause, event, by_the_rules=by_the_rules)
        for standing in of_kind(Standing, events) if stands else ():
            if standing.status.due:
                self.made_to_wait.setdefault(standing.who.id, author)
            else:
                self.made_to_wait.pop(standing.who.id, None)

    def _is_their_spell(self, name: str) -> bool:
        return any(kind == SPELL and is_a_form_of(word, name) for kind, word in self.theirs)

    def credit(self, author: int | None, held: object, *, by_the_rules: bool) -> None:
        """The effects and notes that a spell or a power brings were not typed by whoever used it."""
        words = set(words_in(held))
        if author == self._user:
            typed = (word for word in words if word[0] not in (_RULED if by_the_rules else (NOTE,)))
            self.theirs |= {word for word in typed if word[0] in (REMARK, SPELL) or word not in self.seen}
        self.seen |= words


def _action_in(event: Used | Recurred | Saved | LeaveAsked) -> str:
    if isinstance(event, Saved):
        return event.check.against
    return event.action.name if isinstance(event, LeaveAsked) else event.name


def traces(user: int, table: Table | None, history: int, log: LogReader) -> tuple[set[str], TypedWords]:
    """The keys of every name that their characters have gone by, bar those that someone else bears, and their words."""
    characters, graves = (table.characters, table.graves) if table else ((), ())
    here = {each.id for each in characters}
    owned = {(each.id, each.name) for each in characters if each.owner == user}
    owned |= {(g.death.who.id, g.death.who.name) for g in graves if g.owner == user and g.death.who.id not in here}
    ids, known_as = {each for each, _ in owned}, {name for _, name in owned}
    authors = _Authors(user)
    for row in log.every_history():
        events = documents.events_in(row.events)
        if row.history == history:
            known_as |= {each.who.name for each in of_kind(Personal, events) if each.who.id in ids}
        if row.mark != Mark.UNDO and _ECHOING not in row.events:
            authors.read(row.user, events, stands=row.mark == Mark.DONE)
    for each in characters:
        authors.credit(authors.made_to_wait.get(each.id), each.health, by_the_rules=True)
        for effect in each.effects:
            authors.credit(None if effect.pending else effect.by, effect, by_the_rules=effect.caster is not None)
    borne = {names.key(each.name) for each in characters if each.owner != user}
    return set(map(names.key, known_as)) - borne, TypedWords(authors.theirs, authors.seen)


def edits(
    user: int, characters: Mapping[int, Collection[int]], known_as: Collection[str], typed: TypedWords, log: LogReader
) -> list[Row]:
    """The entries that change, given their characters in each history. One that is shared keeps the others' part."""
    changed: list[Row] = []
    for row in log.every_history():
        gone = characters.get(row.history, ())
        is_about_theirs = any(int(subject) in gone for subject in row.subjects.split(",") if subject)
        may_quote_them = row.user == user or row.mark == Mark.UNDO or _ECHOING in row.events
        has_their_words = may_quote_them or typed.have_spread_to(row.events.encode())
        # A save or a death may come entries after the blow, so those that name its dealer are not known by subject.
        if not (is_about_theirs or has_their_words or known_as or gone):
            continue
        was = documents.events_in(row.events)
        now = _without(gone, was) if is_about_theirs else was
        now = sources.without(gone, known_as, tuple(each for each in now if not _is_asked_by(gone, each)))
        now = typed.without(now, remarks=may_quote_them) if has_their_words else now
        # There is no telling what a damaged entry of theirs holds, so it is written afresh too.
        if now != was or (row.user == user and was == (Illegible(),)):
            changed.append((None if row.user == user else row.user, subjects_of(now), documents.encoded(now), row.id))
        elif row.user == user:
            changed.append((None, row.subjects, row.events, row.id))
    return changed


def _is_asked_by(characters: Collection[int], event: Event) -> bool:
    """A request for leave is its target's event, but spells out the asker's weapon."""
    return isinstance(event, LeaveAsked) and isinstance(event.source, Who) and event.source.id in characters


def _without(characters: Collection[int], events: Sequence[Event]) -> tuple[Event, ...]:
    kept = tuple(
        replace(event, healer=None)
        if isinstance(event, FirstAid) and event.healer and event.healer.id in characters
        else without_partners(characters, event)
        for event in events
        if not (isinstance(event, Personal) and event.who.id in characters)
    )
    # What else the entry did to the table, such as a day gone by, is still there to be told and undone.
    return () if all(isinstance(each, DiceRolled | Warned | Postponed | Illegible | AndMore) for each in kept) else kept
