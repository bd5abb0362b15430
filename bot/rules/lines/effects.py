"""An effect in a line: a condition by its name, or `[+1 morale attack; immune fear]`, and then how long it lasts."""

import re
from collections.abc import Callable

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, Moment, Step, Trigger
from bot.model.effect_template import (
    IMAGES,
    SPELL_LEVELS,
    EffectTemplate,
    Flag,
    Ward,
)
from bot.model.stats import BonusType
from bot.rules.lines import durations, grants, scaling, text
from bot.rules.lines.context import Context
from bot.srd import conditions

ReadLine = Callable[[str, Context], Action]

_OF_ARMOR = (BonusType.ARMOR, BonusType.SHIELD)
_MOMENTS = "|".join(each for each in Moment if each is not Moment.USE)


def read(written: str, at: Context, read_line: ReadLine) -> Step | None:
    """None if it is no effect."""
    found = text.whole(rf"(?P<name>[^\[]*?) ?(?:\[(?P<body>.*)\])?(?: (?P<lasts>{durations.PATTERN}))?", written)
    if found is None or (found["body"] is None and not conditions.find(found["name"])):
        return None
    name = names.label(found["name"] or at.name[: limits.NAME_LENGTH], "effect's name")
    builder = _Builder(name, at, read_line)
    if row := conditions.find(found["name"]):
        builder.name_it(row["name"])
        builder.like(row["name"])
    for item in text.clauses(found["body"] or ""):
        builder.add(item)
    if "force" in at.descriptors and any(each.type in _OF_ARMOR for each in builder.step.effect.modifiers):
        builder.add("force")
    # Falling prone, or a condition that the line gives no duration, outlasts the magic that caused it.
    falls = row is not None and row["name"] == "Prone"
    if at.instantaneous or falls or (row and not (at.lasts or found["lasts"])):
        builder.add("no dispel")
    lasts = durations.read(found["lasts"]) if found["lasts"] else (None if falls else at.lasts) or builder.usual_length
    step = lasts.of(builder.step) if lasts else builder.step
    stopped_by = tuple(each for each in dict.fromkeys(builder.stopped_by) if each not in at.descriptors)
    # An action around it lets an immunity stop this one effect, and not the rest of the spell.
    return Action("", (step,), stopped_by) if stopped_by else step


class _Builder:
    """One effect, as the items in its brackets are added to it."""

    def __init__(self, name: str, at: Context, read_line: ReadLine) -> None:
        self._at, self._read_line = at, read_line
        self.step = ApplyEffect(EffectTemplate(name=name, descriptors=at.descriptors), level=at.level)
        self.stopped_by: list[str] = []  # The descriptors of the conditions in it, which an immunity stops.
        self.usual_length: durations.Duration | None = None

    def name_it(self, name: str) -> None:
        self.step = replace(self.step, effect=replace(self.step.effect, name=name))

    def like(self, name: str) -> None:
        row = conditions.find(name)
        if row is None:
            raise Refusal(f"There is no condition called {names.quoted(name)}.{conditions.nearest(name)}")
        for item in text.clauses(scaling.worked_out(row["does"], lambda _: self._at.level)):
            self.add(item)
        if row["lasts"]:
            self.usual_length = durations.read(scaling.worked_out(row["lasts"], lambda _: self._at.level))
        self.stopped_by += text.listed(row["descriptors"])
        effect = self.step.effect
        known_as = tuple(dict.fromkeys((*effect.descriptors, *text.listed(row["descriptors"]), names.key(row["name"]))))
        effect = replace(effect, descriptors=known_as, only=row["only"], unapplied=row["left"])
        self.step = replace(self.step, effect=effect)

    def add(self, item: str) -> None:
        step = self.step
        if found := text.whole(r"like (.+)", item):
            self.like(found[1])
        elif found := text.whole(rf"(?:use ([^:(]+?)(?: \((\d{{1,4}}) times?\))?|({_MOMENTS})): (.+)", item):
            self._trigger(found)
        elif found := text.whole(r"(.+) temporary (?:hp|hit points)", item):
            self.step = replace(step, temporary_hp=text.amount(found[1]))
        elif found := text.whole(r"(.+?) images?(?:, at most (\d{1,2}))?", item):
            ward = Ward(IMAGES, int(found[2] or 0))  # Until it is rolled, the most that there can be.
            self.step = replace(step, rolled_points=text.amount(found[1]), effect=replace(step.effect, ward=ward))
        elif found := text.whole(r"turns (.+) spell levels", item):
            effect = replace(step.effect, ward=Ward(SPELL_LEVELS))
            self.step = replace(step, rolled_points=text.amount(found[1]), effect=effect)
        elif found := text.whole(r"form of (.+)", item):
            self.step = replace(step, form=names.label(found[1], "form"))
        elif found := text.whole(r"(.+) times (\d[\dd+-]*)", item):
            self.step = replace(step, rolled_amount=text.amount(found[2]), effect=grants.added(step.effect, found[1]))
        else:
            self.step = replace(step, effect=grants.added(step.effect, item))

    def _trigger(self, found: re.Match[str]) -> None:
        effect, at = self.step.effect, self._at
        moment = Moment(found[3].lower()) if found[3] else Moment.USE
        action = self._read_line(found[4], at._replace(name=effect.name, lasts=None, area=False))
        if moment is Moment.USE:
            kind = ActionKind.MENTAL if action.kind is ActionKind.MENTAL else ActionKind.POWER
            action = replace(action, name=names.label(found[1], "use's name"), kind=kind)
        held = Flag.NO_ACTIONS in effect.flags and Flag.KEEPS_A_TURN not in effect.flags
        if action.kind is ActionKind.MENTAL and held:
            effect = replace(effect, flags=(*effect.flags, Flag.KEEPS_A_TURN))
        trigger = Trigger(moment, action, int(found[2]) if found[2] else None)
        self.step = replace(self.step, effect=effect, triggers=(*self.step.triggers, trigger))
