"""Monsters' powers that are used."""

import re
from collections.abc import Iterator, Sequence

from bot.core import dice
from bot.core.value import replace
from bot.model.action import Action, ActionKind, AttackRoll, Fact, If, Reach, SavingThrow, Step, Steps
from bot.model.character import Character
from bot.model.cost import Cost, DailyUse, Recharge
from bot.model.effect_template import ROUNDS_IN
from bot.model.spell import Spell
from bot.model.stats import Stat
from bot.model.table import Table
from bot.rules.actions import building, paying
from bot.rules.actions.option import Group, Option, of_an_action
from bot.rules.combat import grappling
from bot.rules.magic import fixed
from bot.rules.powers import making
from bot.rules.powers.class_features import lay_on_hands, turning
from bot.rules.powers.monsters import hydra_heads, innate, special_attacks
from bot.rules.stats import abilities
from bot.srd import powers, spells
from bot.srd import spell_like as listed_spells
from bot.srd.powers import Power

# A grapple check against someone whom it holds already: the damage of the limb that grabbed, and any constriction.
_SQUEEZE = "one; if held: grapple against grapple: ($strike; $hold)"
_A_PRICE = re.compile(r"\b(gp|XP)\b")


def options(table: Table, actor: Character) -> Iterator[Option]:
    if not innate.of(actor):
        return
    fighting = table.initiative_of(actor) is not None
    for power in innate.of(actor, "breath")[:1]:
        detail, spent = _uses_left(actor, innate.costs(power))
        for breath in map(building.attack, innate.breaths(actor)):
            yield _option_for(breath, detail, spent=spent)._replace(urgent=fighting and not spent)
    for power in innate.of(actor, "use", "aura", "hurt"):
        option = _used(power, actor)
        provoked = (
            power.when == "hurt" and actor.health.damage > 0 and not any(e.name == "Frenzy" for e in actor.effects)
        )
        recharged = any(isinstance(each, Recharge) for each in innate.costs(power)) and "breath" in power.name.lower()
        radiates = power.when == "aura" and not any(each.name == power.name for each in actor.effects)
        yield option._replace(urgent=fighting and not option.spent and (radiates or provoked or recharged))
    for power in (each for each in innate.of(actor, "death") if each.does and actor.dead):
        once = (DailyUse(power.name, 1),)
        throes = replace(innate.action(power, actor), kind=ActionKind.THROES, costs=once, effortless=True)
        yield _option_for(throes, spent=_uses_left(actor, once)[1])
    held = tuple(grappling.grappled_with(actor))
    for option in _on_the_held(actor):
        only_one = held if len(held) == 1 else ()
        why_not = f"{option.name} is for someone whom {actor.name} holds. A grab or /use Grapple comes first."
        yield making.barred(option._replace(urgent=True, usual_targets=only_one), None if held else why_not)
    for power in innate.of(actor, "turns", "rebukes"):
        made = turning.against_undead(table, actor, int(power.does), power.a_day, rebukes=power.when == "rebukes")
        yield from (each._replace(group=Group.POWER) for each in made)
    for power in innate.of(actor, "heals"):
        yield lay_on_hands.option(actor, power.name)._replace(group=Group.POWER)
    if innate.of(actor, "heads"):
        yield from hydra_heads.options(actor)


def spell_like(_table: Table, actor: Character) -> Iterator[Option]:
    for ability in listed_spells.abilities(powers.base_creature(actor.monster)) if actor.monster else ():
        spell = spells.exact(ability.spell)
        assert spell
        costs = _spell_costs(spell.name, ability.uses)
        detail, spent = _uses_left(actor, costs)
        dc = ability.dc or _usual_dc(actor, spell)
        remarks = ("As a spell-like ability, it costs no gold or XP.",) * bool(_A_PRICE.search(spell.left))
        made = fixed.option(
            spell, ability.level, dc, costs=costs, detail=detail or "at will", spent=spent, remarks=remarks
        )
        made = making.altered(made, _on_itself) if ability.self_only else made
        count, _, period = ability.uses.partition("/")
        yield making.less_than_daily(made, actor, int(count), period) if period in making.DAYS_IN else made


def _on_itself(action: Action) -> Action:
    """It is willing, so it needs no touch and makes no save."""

    def unopposed(steps: Steps) -> Steps:
        return tuple(inner for each in steps for inner in accepted(each))

    def accepted(step: Step) -> Steps:
        if isinstance(step, AttackRoll | SavingThrow):
            return unopposed(step.hit if isinstance(step, AttackRoll) else step.fail)
        return (step.mapped(unopposed),)

    remarks = (*action.remarks, "Only on itself.")
    return replace(action, steps=unopposed(action.steps), reach=Reach.SELF, remarks=remarks)


def casts_as(actor: Character) -> dict[str, int]:
    """The classes whose spells it casts by nature, with its level in each."""
    return listed_spells.casts_as(powers.base_creature(actor.monster)) if actor.monster else {}


def names_of(actor: Character) -> list[str]:
    """Of all its powers, as its sheet lists them."""
    found = [each.name for each in innate.of(actor) if each.when != "printed"]
    found += ["Spell-like abilities"] * bool(actor.monster and listed_spells.abilities(actor.monster))
    found += [f"Casts as a {name} {level}" for name, level in casts_as(actor).items()]
    return list(dict.fromkeys(found))


def _used(power: Power, actor: Character, strike_of: Power | None = None) -> Option:
    costs = innate.costs(power)
    strike = next((each for each in innate.strikes(actor) if strike_of and innate.rides_on(strike_of, each)), None)

    def build(choice: str | None) -> Action:
        named_only = Action(power.name, (), kind=ActionKind.POWER)
        made = innate.action(power, actor, choice, strike) if power.does else named_only
        return replace(made, costs=costs, remarks=(f"Left to the table: {power.left}.",) * bool(power.left))

    detail, spent = _uses_left(actor, costs)
    # A gaze or a smell goes on whatever its owner can do.
    kind = ActionKind.MENTAL if power.when == "aura" else ActionKind.POWER
    return Option(
        power.name,
        Group.POWER,
        kind,
        lambda choice: replace(build(choice), kind=kind),
        detail,
        lambda: innate.choices(power, actor) if power.does else (),
        spent,
    )


def _on_the_held(actor: Character) -> Iterator[Option]:
    grab = next((each for each in innate.of(actor, "hit") if "@grab" in each.does), None)
    hold = next(iter(innate.of(actor, "hold")), Power("Keep the hold", "hold", (), "", "", ""))
    if grab or hold.does:
        yield _used(hold._replace(does=_SQUEEZE), actor, grab)
    if rakes := tuple(special_attacks.rakes(actor)):
        steps = (If(((Fact("held"),),), rakes),)
        yield _option_for(Action("Rake", steps, kind=ActionKind.POWER, most_targets=1))
    yield from (_used(each, actor) for each in innate.of(actor, "held"))


def _option_for(action: Action, detail: str = "", *, spent: bool = False) -> Option:
    return of_an_action(action, Group.POWER, detail)._replace(spent=spent)


def _uses_left(actor: Character, costs: Sequence[Cost]) -> tuple[str, bool]:
    """What a menu says of its uses, and whether there is none just now."""
    if any(isinstance(each, Recharge) and paying.is_recharging(actor, each.name) for each in costs):
        return "recharging", True
    left = next((paying.uses_left(actor, each) for each in costs if isinstance(each, DailyUse)), None)
    return ("ready" * bool(costs), False) if left is None else (f"{left} left", not left)


def _spell_costs(name: str, uses: str) -> tuple[Cost, ...]:
    """None for what comes back less often than daily, which `making.less_than_daily` counts."""
    count, _, period = uses.partition("/")
    if period == "hour":
        return (Recharge(name, (dice.Term(ROUNDS_IN["hour"]),)),)
    return (DailyUse(name, int(count)),) if period == "day" else ()


def _usual_dc(actor: Character, spell: Spell) -> int:
    """By the spell's level for a sorcerer or, failing that, for these others in turn."""
    levels, score = dict(spell.levels), abilities.score(actor, Stat.CHA)
    order = ("sorcerer", "wizard", "cleric", "druid", "bard", "paladin", "ranger")
    level = next((levels[each] for each in order if each in levels), min(levels.values()))
    return 10 + level + (0 if score is None else abilities.modifier(score))
