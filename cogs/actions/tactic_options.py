"""What `power` and `tactics` mean, for /attack and /odds attack."""

from discord import app_commands

from bot.core import names
from bot.core.value import replace
from bot.model.action import Action, ActionKind
from bot.model.character import Character
from bot.model.use import Situation, Tactic
from bot.parse.attacks import options
from bot.rules.actions import building, tactics
from bot.rules.stats import weapon_lines
from cogs.actions import weapons
from cogs.shared.flow import Interaction
from cogs.shared.suggest import last_of_a_list

POWER = "Power Attack: taken from melee attack rolls and added to damage, until their next turn"
TACTICS = "Like charge, flanking, defensive, expertise 3, smite, rapid shot, flurry, two weapons"
Power = app_commands.Range[int, 0, 100]
_LONGEST_CHOICE = 100


def said(power: int | None, text: str | None) -> Situation:
    chosen, expertise = options.tactics(text or "")
    return Situation(power=power, tactics=chosen, expertise=expertise)


def attack(attacker: Character, weapon: str | None, kind: ActionKind, situation: Situation) -> tuple[Action, Situation]:
    """A tactic that needs a full attack makes it one. With two weapons, `weapon` may name both."""
    if kind is ActionKind.ATTACK and not set(tactics.OF_A_FULL_ATTACK).isdisjoint(situation.tactics):
        kind = ActionKind.FULL_ATTACK
    if weapon and Tactic.TWO_WEAPONS in situation.tactics:
        main, _, off = names.key(weapon).partition(" and ")
        saved = any(names.key(each.name) == names.key(weapon) for each in weapon_lines.of(attacker))
        if off and not saved and "(" not in weapon:
            weapon, situation = main, replace(situation, weapon=names.label(off, "weapon"))
    return building.attack(weapons.chosen(attacker, weapon), kind), situation


async def suggest(_interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    before = names.key(typed.rpartition(",")[0])
    offers = last_of_a_list(typed, (each for each in options.TACTIC_NAMES if each not in before))
    return [app_commands.Choice(name=text, value=text) for text, _ in offers if len(text) <= _LONGEST_CHOICE]
