"""Who may do what at a table, and which characters a member's words mean."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter

from bot.core import names
from bot.core.refusal import NeedsGm, Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.job import Job
from bot.model.stats import Stat
from bot.model.table import Table
from bot.model.use import User
from bot.model.who import Source, Who
from bot.parse import targets
from bot.rules.crafting import job_names
from bot.rules.injury import saves, systems
from bot.views.visibility import Scene, hides


@dataclass(frozen=True)
class Member:
    """Someone at a table, whether or not the table can be read."""

    user: int
    is_gm: bool
    may_take_the_seat: bool = field(default=False, kw_only=True)  # A manager, at a table that has no GM.

    def require_gm(self, to: str = "do that") -> None:
        if not self.is_gm:
            raise NeedsGm(f"Only a GM can {to}. /gm table lists this table's GMs.")


@dataclass(frozen=True)
class Permissions(Member):
    table: Table

    @property
    def scene(self) -> Scene:
        """The table as everyone in the channel may see it."""
        return Scene(self.table)

    @property
    def known(self) -> Sequence[Character]:
        """Everyone whom this member may name, or be told of."""
        return self.table.characters if self.is_gm else self.table.in_view

    def scene_of(self, table: Table, *, private: bool) -> Scene:
        return Scene(table, reveal=private, to_player=None if self.is_gm else self.user)

    def is_secret(self, character: Character) -> bool:
        """Whether a card with this character's numbers has to be private."""
        return hides(self.table, character)

    def controls(self, character: Character) -> bool:
        return self.is_gm or character.owner == self.user

    @property
    def as_user(self) -> User:
        return User(self.user, self.is_gm)

    def require_control(self, character: Character) -> Character:
        if not self.controls(character):
            raise NeedsGm(f"{character.name} is not yours. Only their player or a GM can do that.")
        return character

    @property
    def mine(self) -> list[Character]:
        return [each for each in self.table.characters if each.owner == self.user]

    @property
    def active(self) -> Character | None:
        """The one that they chose or, once that one is dead or gone, another of theirs who lives."""
        candidates = [each for each in self.mine if each.active or not (each.npc or each.dead or each.summoned)]
        return min(candidates, key=lambda each: (each.dead, not each.active, each.away), default=None)

    def anyone(self, name: str | None) -> Character:
        """The named character, or the member's active one."""
        if name is not None:
            return targets.one(self._as_known, name)
        if self.active:
            return self.active
        cure = "choose one with /character use" if self.mine else "make one with /character create"
        raise NeedsGm(f"You have no active character at this table. Name a character, or {cure}.")

    @property
    def everyone_remembered(self) -> list[Who]:
        """Those at the table, then those who are only in its graveyard, the latest first."""
        here = {each.id: who(each) for each in self.table.in_view}
        buried = {grave.death.who.id: grave.death.who for grave in reversed(self.table.graves)}
        return [*here.values(), *(each for each in buried.values() if not (each.id in here or each.hidden))]

    def remembered(self, name: str) -> Who:
        latest = {names.key(each.name): each for each in reversed(self.everyone_remembered)}
        cure = "/party and /graveyard list them."
        return names.find(name, list(latest.values()), attrgetter("name"), "character here", cure)

    def own(self, name: str | None) -> Character:
        return self.require_control(self.anyone(name))

    def whichever(self, name: str | None, fits: Callable[[Character], bool], each_does: str) -> Character:
        """The named character, or their active one unless only another of theirs fits."""
        if name is not None or (self.active and fits(self.active)):
            return self.own(name)
        return self._fitting_or_active(fits, f"{each_does}. Name the character.")

    def by_id(self, character_id: int) -> Character:
        """Whom a button names."""
        character = self._as_known.character(character_id)
        if character is None:
            raise Refusal("That character is no longer at this table.")
        return character

    def several(self, text: str) -> list[Character]:
        return targets.several(self._as_known, text)

    def own_several(self, text: str) -> list[Character]:
        return [self.require_control(each) for each in self.several(text)]

    def require_a_character(self) -> None:
        if not (self.is_gm or self.mine):
            raise NeedsGm("Only those with a character at this table can do that. Make one with /character create.")

    def targets(self, text: str) -> tuple[int, ...]:
        """Anyone who plays here may name anyone. Whether that needs leave is for the rules to say."""
        found = tuple(each.id for each in self.several(text))
        self.require_a_character()
        return found

    def source(self, text: str) -> Source:
        """A character is remembered by id. Words that would give away a hidden one are not kept."""
        key = names.key(text)
        named = next((each for each in self.known if names.key(each.name) == key), None)
        if hidden := (named if named and named.hidden else None if named else self.hidden_in(text)):
            return Who(hidden.id, "something", npc=True)
        return who(named) if named else names.label(text, "source")

    def hidden_in(self, text: str) -> Character | None:
        """A hidden NPC whose kind these words name, if nobody in view is of that kind too."""
        kinds = {_words(names.stem(each.name)): each for each in sorted(self.known, key=lambda each: not each.hidden)}
        return next((each for kind, each in kinds.items() if each.hidden and kind in _words(text)), None)

    def healer(self, name: str | None, patient: Character) -> Character | None:
        """A GM with no character to hand may leave the healer a nameless bystander."""
        if name is None and self.is_gm and self.active in (None, patient):
            return None
        return self.own(name)

    def with_save_due(self, name: str | None) -> Character:
        if name is not None:
            return self.own(name)
        for candidates in (self.mine, self.table.characters if self.is_gm else ()):
            waiting = [each for each in candidates if each.waiting]
            due = (
                waiting
                or [each for each in candidates if each.dying]
                or [each for each in candidates if each.doses and not each.dead]
            )
            if len(due) > 1:
                raise Refusal(f"{names.listed(each.name for each in due)} each have a save due. Name the character.")
            if due:
                return due[0]
        raise NeedsGm("None of your characters has a save to make. For any other Fortitude save, use /save.")

    def attackers(self, text: str | None) -> list[Character]:
        """Those named, or whoever is up if the member may act for them, or else their active character."""
        if text is not None:
            return self.own_several(text)
        stands = systems.system_for(self.table.settings).is_conscious
        up = sorted(filter(self.controls, self.table.all_acting), key=lambda each: each.dead or not stands(each))
        return up[:1] or [self.own(None)]

    def saver(self, stat: Stat) -> Character:
        """Whichever of theirs has a save of this kind waiting, or else their active character."""
        return self._fitting_or_active(
            lambda each: saves.is_waiting_for(each, stat), "each have a save due. Name the target."
        )

    def require_turn(self) -> None:
        acting, fight = self.table.all_acting, self.table.fight
        if acting and not any(map(self.controls, acting)):
            raise NeedsGm(f"It is {acting[0].name}'s turn. Only their player or a GM can end it.")
        if not acting and (not self.mine or (fight and fight.round_as_told == 0)):
            self.require_gm("move the fight on")

    @property
    def jobs(self) -> list[tuple[Character, Job]]:
        return [(each, job) for each in self.table.characters if self.controls(each) for job in each.jobs]

    def job(self, text: str) -> tuple[Character, Job]:
        return job_names.find(text, self.jobs)

    def _fitting_or_active(self, fits: Callable[[Character], bool], if_several: str) -> Character:
        for candidates in (self.mine, self.table.characters if self.is_gm and not self.active else ()):
            fitting = list(filter(fits, candidates))
            if len(fitting) > 1:
                raise Refusal(f"{names.listed(each.name for each in fitting)} {if_several}")
            if fitting:
                return fitting[0]
        return self.own(None)

    @property
    def _as_known(self) -> Table:
        return replace(self.table, characters=tuple(self.known))


def _words(text: str) -> str:
    return " {} ".format(" ".join(word.removesuffix("s") for word in re.findall(r"\w+", names.key(text))))
