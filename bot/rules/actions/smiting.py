"""Smites: a paladin's, a blackguard's, the Destruction domain's, and those of celestial and fiendish creatures."""

from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.cost import DailyUse
from bot.model.stats import Bonus, Stat, When
from bot.rules.powers.monsters import innate
from bot.rules.stats import abilities, classes, creature

_AGAINST = {"Smite evil": When.EVIL, "Smite good": When.GOOD}
_MOST_BY_NATURE = 20
_OF_DESTRUCTION = 4


class Smite(NamedTuple):
    cost: DailyUse
    attack: int | None  # None turns on a Charisma that is unknown.
    damage: int
    against: When | None

    @property
    def bonuses(self) -> tuple[Bonus, ...]:
        amounts = ((Stat.ATTACK, self.attack or 0), (Stat.DAMAGE, self.damage))
        return tuple(Bonus(key, amount, source=self.cost.name, when=self.against) for key, amount in amounts)


def of(attacker: Character) -> list[Smite]:
    charisma, found = abilities.modifier_of(attacker, Stat.CHA), []
    for each in classes.gained(attacker.levels):
        if each.name in _AGAINST:
            cost = DailyUse(each.name, int(each.uses))
            found.append(Smite(cost, charisma and max(0, charisma), each.level, _AGAINST[each.name]))
    if "destruction" in attacker.levels.options_of("cleric"):
        found.append(Smite(DailyUse("Smite", 1), _OF_DESTRUCTION, attacker.levels.of("cleric"), None))
    for power in innate.of(attacker, "smite"):
        # Its line is the bonus to attack, and then the damage unless that goes by Hit Dice.
        attack, damage, *_ = (*map(int, power.does.split()), min(creature.hit_dice(attacker), _MOST_BY_NATURE))
        found.append(Smite(DailyUse(power.name, power.a_day), attack, damage, _AGAINST[power.name]))
    return found


def next_of(attacker: Character) -> Smite:
    smites = of(attacker)
    if not smites:
        raise Refusal(
            f"{attacker.name} has no smite. It takes a paladin, a blackguard of level 2, the Destruction domain, "
            "or a celestial or fiendish creature."
        )
    used = dict(attacker.magic.used)
    smite = next((each for each in smites if used.get(each.cost.name, 0) < each.cost.most), None)
    if smite is None:
        raise Refusal(f"{attacker.name} has no use of {smites[0].cost.name} left until they rest.")
    if smite.attack is None:
        raise Refusal(f"{smite.cost.name} needs {attacker.name}'s Cha. Set abilities with /character edit.")
    return smite
