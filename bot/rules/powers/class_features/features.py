"""Class features that /use offers. Those that only change a figure are in `bot.rules.stats`."""

from collections.abc import Iterator
from functools import cache, partial

from bot.core.value import replace
from bot.model.action import Action, AttackRoll, Reach, Steps
from bot.model.character import Character
from bot.model.cost import DailyUse
from bot.model.effect_template import Until
from bot.model.stats import Stat
from bot.model.table import Table
from bot.rules.actions import paying
from bot.rules.actions.option import Group, Option, of_a_line
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.powers import making
from bot.rules.powers.class_features import lay_on_hands, songs, turning
from bot.rules.powers.manoeuvres import held_weapons
from bot.rules.stats import classes, daily_uses, feats, worn
from bot.srd import creature_lists
from bot.srd.index import Row, barred_rows

_PALM = "Quivering palm"
# What has no vitals, or no body, feels neither blow.
_TO_THE_VITALS = "as (critical hits): if not incorporeal: "
# Each of these items gives one more use a day.
_ONCE_MORE = {"Wild shape": "Druid's vestment", "Stunning fist": "Monk's belt"}


def options(table: Table, actor: Character) -> Iterator[Option]:
    if not (actor.levels.classes or actor.feats):
        return
    uses = daily_uses.of(actor)
    if (monk := actor.levels.of("monk")) and not feats.lists_feats(actor):
        uses.setdefault("Stunning fist", monk)  # A sheet that lists no feats is trusted to have it.
    for name, item in _ONCE_MORE.items():
        if (most := uses.get(name)) and _has_on(actor, item):
            uses[name] = most + 1
    if "Rage" in uses:
        yield making.daily(_rage(actor), actor, "Rage", uses["Rage"])
    if turning.POOL in uses:
        yield from turning.options(table, actor, uses)
    if songs.POOL in uses:
        yield from songs.options(table, actor, uses[songs.POOL])
    yield from (
        lay_on_hands.option(actor, name) for name in (lay_on_hands.LAY_ON_HANDS, "Wholeness of body") if name in uses
    )
    if times := classes.rank(actor, "Remove disease"):
        cure = making.feature("Remove disease", "one; ends disease")
        yield making.less_than_daily(cure, actor, times)
    yield from _wild_shapes(actor, uses)
    yield from _of_a_monk(table, actor, uses)
    if "Defensive stance" in uses:
        stance = _rage_or_stance(actor, "Defensive stance", "End stance", actor.levels.of("dwarven defender"))
        yield making.daily(stance, actor, stance.name, uses[stance.name])
    yield from _written_as_lines(actor)


@cache
def _rows() -> list[Row]:
    return barred_rows("class_powers.txt")


def _written_as_lines(actor: Character) -> Iterator[Option]:
    """A class may name a domain in brackets. Besides `level`, a line may use an ability's modifier."""
    for row in _rows():
        class_name, _, domain = row["class"].removesuffix(")").partition(" (")
        level = actor.levels.of(class_name)
        if level >= int(row["from"]) and (not domain or domain in actor.levels.options_of(class_name)):
            figure = partial(_modifier, actor, row["power"])
            made = of_a_line(row["does"], Context(row["power"], level), Group.FEATURE, left=row["left"], figure=figure)
            yield making.daily(made, actor, made.name, int(row["a day"])) if row["a day"] else made


def _modifier(actor: Character, power: str, ability: str) -> int:
    return making.modifier(actor, Stat(ability), power)


def _has_on(actor: Character, item: str) -> bool:
    """It counts even while a wild shape has melded it into their body."""
    return worn.wears(replace(actor, effects=()), item)


def _rage(actor: Character) -> Option:
    form = next(each for each in ("Mighty rage", "Greater rage", "Rage") if classes.has_feature(actor, each))
    made = _rage_or_stance(actor, form, "End rage", actor.levels.of("barbarian"))
    tired = any(each.family == "fatigue" and each.until is Until.FIGHT_ENDS for each in actor.effects)
    return making.barred(
        made._replace(name="Rage"), f"{actor.name} has raged in this fight already." if tired else None
    )


def _rage_or_stance(actor: Character, condition: str, to_end_it: str, level: int) -> Option:
    """It takes no action, and offers a use that ends it early."""
    line = f"self; {condition} [use {to_end_it}: (self; ends {condition})]"
    held = any(each.name == condition for each in actor.effects)
    made = making.effortless(making.feature(condition, line, level))
    return making.barred(made, f"{actor.name}'s {condition} is on already." if held else None)


def _wild_shapes(actor: Character, uses: dict[str, int | None]) -> Iterator[Option]:
    level = actor.levels.of("druid")
    no_spells = "" if feats.has_feat(actor, "Natural Spell") else "; no spells"
    shape = (
        f"[form of {{choice}}; counts as wild shape{no_spells}; use Change back: (self; ends wild shape)] {level} hours"
    )
    shape += "; heals 1 per HD" * bool(actor.health.damage or actor.health.nonlethal)
    if "Wild shape" in uses:
        sizes = (
            f"{'tiny' if level >= 11 else 'small'} to {'huge' if level >= 15 else 'large' if level >= 8 else 'medium'}"
        )
        line = f"self; choose form up to {level} HD, {sizes} of animal{', plant' * (level >= 12)}; {shape}"
        yield making.daily(making.feature("Wild shape", line, level), actor, "Wild shape", uses["Wild shape"])
    if (name := "Elemental wild shape") in uses:
        listed = creature_lists.forms(level, ("elemental",), "small", "huge" if level >= 20 else "large")
        line = f"self; choose {', '.join(each for each in listed if each.endswith('Elemental'))}; {shape}"
        made = making.feature(name, line, level, "the elemental's own abilities and feats")
        yield making.daily(made, actor, name, uses[name])


def _of_a_monk(table: Table, actor: Character, uses: dict[str, int | None]) -> Iterator[Option]:
    monk = actor.levels.of("monk")

    def dc(name: str, level: int) -> int:
        return 10 + level // 2 + making.modifier(actor, Stat.WIS, name)

    def blow(name: str, then: Steps, shown_dc: int = 0) -> Action:
        fist = held_weapons.unarmed(actor)
        return replace(
            making.single_target(name, AttackRoll(replace(fist, count=1, bonuses=fist.bonuses[:1]), then)), dc=shown_dc
        )

    def stun(_choice: str | None) -> Action:
        save = dc("Stunning fist", actor.levels.level)
        line = f"{_TO_THE_VITALS}as (stunning): Fortitude negates: Stunned 1 round"
        return blow("Stunning fist", making.steps(line, "Stunning fist", save), save)

    def palm(_choice: str | None) -> Action:
        return blow(_PALM, making.steps(f"{_TO_THE_VITALS}[hinders] {monk} days", _PALM))

    def slay(_choice: str | None) -> Action:
        line = f"one; mental; if has {_PALM}: (ends {_PALM}; Fortitude negates: dies)"
        return reading.action(line, Context("Will to death", monk, dc("Will to death", monk)))

    if "Stunning fist" in uses:
        made = making.barred_if_unable_to_attack(making.option("Stunning fist", Group.FEATURE, stun), table, actor)
        yield making.daily(made, actor, made.name, uses[made.name])
    if classes.has_feature(actor, _PALM):
        yield making.less_than_daily(
            making.barred_if_unable_to_attack(making.option(_PALM, Group.FEATURE, palm), table, actor), actor, 1
        )
        marked = [c for c in table.in_view if any(e.name == _PALM and e.caster == actor.id for e in c.effects)]
        if living := tuple(each.id for each in marked if not each.dead):
            made = making.option("Will to death", Group.FEATURE, slay)
            yield made._replace(usual_targets=living if len(living) == 1 else ())
    if "Abundant step" in uses:
        step = making.feature("Abundant step", f'self; note "slips up to {400 + monk // 2 * 40} feet away"')
        yield making.daily(step, actor, step.name, uses[step.name])
    if "Empty body" in uses:
        yield _empty_body(actor, DailyUse("Empty body", uses["Empty body"] or 0))


def _empty_body(actor: Character, cost: DailyUse) -> Option:
    """The choice is the rounds."""
    left = paying.uses_left(actor, cost)

    def build(choice: str | None) -> Action:
        rounds = lay_on_hands.amount(choice or "1", cost.name, left)
        action = making.single_target(cost.name, *making.steps(f"Ethereal [] {rounds} rounds", cost.name))
        return replace(action, reach=Reach.SELF, costs=(replace(cost, amount=rounds),))

    made = making.option(cost.name, Group.FEATURE, build, lambda: [str(each + 1) for each in range(left)])
    return made._replace(detail=f"{left} rounds left", spent=not left)
