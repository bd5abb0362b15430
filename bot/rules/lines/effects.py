"""An effect in a line: a condition by its name, or `[+1 morale attack; immune fear]`, and then how long it lasts."""

import re
from collections.abc import Callable

from bot.core import kinds, limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, Moment, Step, Trigger
from bot.model.defenses import Defenses, Immunity, combined
from bot.model.effect_template import (
    IMAGES,
    OF_THE_PIECE,
    RANGED_WEAPONS,
    SPELL_LEVELS,
    TO_THE_LEAST,
    WEAPONS,
    Aftermath,
    EffectTemplate,
    Flag,
    Ward,
)
from bot.model.stats import Bonus, BonusType, Stat
from bot.parse.attacks import options
from bot.parse.defenses import defenses
from bot.parse.modifiers import changes
from bot.rules.effects import weapon_kinds
from bot.rules.lines import durations, scaling, text
from bot.rules.lines.context import Context
from bot.srd import conditions

ReadLine = Callable[[str, Context], Action]

_SET_BY_THE_RULES = (Flag.MELDED, Flag.SUMMONED, Flag.RECHARGING, Flag.CASTING)
_FLAGS = {flag.replace("_", " "): flag for flag in Flag if flag not in _SET_BY_THE_RULES}
_ALL_HARM = (
    Immunity.WEAPONS, *kinds.ENERGY, "force", "negative", "untyped",
    Immunity.ABILITY_DAMAGE, Immunity.ENERGY_DRAIN, Immunity.DEATH,
)  # fmt: skip
_OF_ARMOR = (BonusType.ARMOR, BonusType.SHIELD)
_MOMENTS = "|".join(each for each in Moment if each is not Moment.USE)


def read(written: str, at: Context, read_line: ReadLine) -> Step | None:
    """None if it is no effect."""
    found = text.whole(rf"(?P<name>[^\[]*?) ?(?:\[(?P<body>.*)\])?(?: (?P<lasts>{durations.PATTERN}))?", written)
    if found is None or (found["body"] is None and not conditions.find(found["name"])):
        return None
    name = names.label(found["name"] or at.name[: limits.NAME_LENGTH], "effect's name")
    making = _Making(name, at, read_line)
    if row := conditions.find(found["name"]):
        making.name_it(row["name"])
        making.like(row["name"])
    for item in text.clauses(found["body"] or ""):
        making.add(item)
    if "force" in at.descriptors and any(each.type in _OF_ARMOR for each in making.step.effect.modifiers):
        making.add("force")
    if at.instantaneous or (row and (row["name"] == "Prone" or not (at.lasts or found["lasts"]))):
        making.add("no dispel")  # The magic has come and gone.
    lasts = (
        durations.read(found["lasts"])
        if found["lasts"]
        else making.usual
        if row and row["name"] == "Prone"
        else at.lasts or making.usual
    )
    step = lasts.of(making.step) if lasts else making.step
    guards = tuple(each for each in dict.fromkeys(making.guards) if each not in at.descriptors)
    return Action("", (step,), guards) if guards else step


class _Making:
    def __init__(self, name: str, at: Context, read_line: ReadLine) -> None:
        self._at, self._read_line = at, read_line
        self.step = ApplyEffect(EffectTemplate(name=name, descriptors=at.descriptors), level=at.level)
        self.guards: list[str] = []  # The descriptors of the conditions in it, which an immunity stops.
        self.usual: durations.Duration | None = None

    def name_it(self, name: str) -> None:
        self.step = replace(self.step, effect=replace(self.step.effect, name=name))

    def like(self, name: str) -> None:
        row = conditions.find(name)
        if row is None:
            raise Refusal(f"There is no condition called {names.quoted(name)}.{conditions.nearest(name)}")
        for item in text.clauses(scaling.worked_out(row["does"], lambda _: self._at.level)):
            self.add(item)
        if row["lasts"]:
            self.usual = durations.read(scaling.worked_out(row["lasts"], lambda _: self._at.level))
        self.guards += text.listed(row["descriptors"])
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
            self.step = replace(step, rolled_amount=text.amount(found[2]), effect=_with(step.effect, found[1]))
        else:
            self.step = replace(step, effect=_with(step.effect, item))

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


def _with(effect: EffectTemplate, item: str) -> EffectTemplate:
    plain = names.key(item)
    if all(each in _FLAGS for each in text.listed(plain)):
        return replace(
            effect, flags=tuple(dict.fromkeys((*effect.flags, *map(_FLAGS.__getitem__, text.listed(plain)))))
        )
    if found := text.whole(rf"absorbs (\d{{1,4}}) ({'|'.join((*kinds.ENERGY, *kinds.OTHER))})", plain):
        return replace(effect, ward=Ward(found[2], int(found[1])))
    if found := text.whole(r"(dr .+) for (\d{1,4}) points( against ranged)?", plain):
        against = RANGED_WEAPONS if found[3] else WEAPONS
        return replace(effect, ward=Ward(against, int(found[2]), defenses(found[1]).reductions[0]))
    if plain == "no dispel":
        return replace(effect, descriptors=tuple(each for each in effect.descriptors if each != "spell"))
    if found := text.whole(r"(str|dex|con|int|wis|cha) becomes 1", plain):
        return replace(effect, modifiers=(*effect.modifiers, Bonus(Stat(found[1]), TO_THE_LEAST)))
    if found := text.whole(r"\+(\d{1,2}) enhancement to (armor|shield)", plain):
        return replace(
            effect, modifiers=(*effect.modifiers, Bonus(Stat.AC, int(found[1]), BonusType(found[2]), OF_THE_PIECE))
        )
    if found := text.whole(r"\+(\d{1,2}) more natural armor", plain):
        return replace(effect, modifiers=(*effect.modifiers, Bonus(Stat.AC, int(found[1]), BonusType.OTHER_ARMOR)))
    if found := text.whole(r"([+-]\d{1,2}) (?:(sacred|profane) )?(turning|rebuking)", plain):
        bonus = Bonus(Stat.CHA_CHECK, int(found[1]), BonusType(found[2] or ""), only=found[3])
        return replace(effect, modifiers=(*effect.modifiers, bonus)) if bonus.amount else effect
    if found := text.whole(r"distracts dc (\d{1,2})", plain):
        return replace(effect, distraction=int(found[1]))
    if found := text.whole(r"\+(\d) hit dice", plain):
        return replace(effect, hit_dice=int(found[1]))
    if plain == "beyond harm":
        return replace(effect, defenses=combined(effect.defenses, Defenses(immune=_ALL_HARM)))
    if found := text.whole(r"size ([+-][1-8])", plain):
        return replace(effect, size_steps=int(found[1]))
    if found := text.whole(r"base attack (\d{1,3})", plain):
        return replace(effect, base_attack=text.number(found[1], limits.SCORE))
    if found := text.whole(r"family ([a-z]{1,20})(?: (\d))?", plain):
        return replace(effect, family=found[1], rank=int(found[2] or 0))
    if found := text.whole(rf"then ({'|'.join(Aftermath)})", plain):
        return replace(effect, aftermath=Aftermath(found[1]))
    if found := text.whole(r"weapon deals (.+)", plain):
        return replace(effect, extra=effect.extra + options.extra(found[1])[0])
    if found := text.whole(rf"weapon counts as ({'|'.join(kinds.QUALITIES)})", plain):
        return replace(effect, qualities=(*effect.qualities, found[1]))
    if found := text.whole(rf"only on ({'|'.join(weapon_kinds.KINDS)})", plain):
        return replace(_with(effect, "on a weapon"), weapon=found[1])
    if found := text.whole(r"stops (.+)", plain):
        stopped = tuple(names.label(each, "thing that it stops") for each in text.listed(found[1]))
        return replace(effect, defenses=combined(effect.defenses, Defenses(immune=stopped)))
    if found := text.whole(r"counts as (.+)", plain):
        return replace(effect, descriptors=(*effect.descriptors, *text.listed(found[1])))
    given = changes(item)
    if len(effect.modifiers + given.modifiers) > limits.MODIFIERS:
        raise Refusal(f"An effect holds at most {limits.MODIFIERS} modifiers. Split it into two.")
    return replace(
        effect, modifiers=effect.modifiers + given.modifiers, defenses=combined(effect.defenses, given.defenses)
    )
