"""The menus of tactics and of Power Attack, and what is chosen from them as one number."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.model.use import Tactic
from bot.model.weapon import Attack
from bot.rules.actions.tactics import Offered
from bot.views.components import MOST_OPTIONS, Option
from bot.views.panel.card import NOTHING, Layout
from bot.views.panel.ids import Control

_TACTICS = {
    Tactic.CHARGE: ("Charge", "+2 to hit, −2 AC"),
    Tactic.FLANKING: ("Flanking", "+2 to hit, and any sneak attack"),
    Tactic.DEFENSIVE: ("Fight defensively", "−4 to hit, for a better AC"),
    Tactic.SMITE: ("Smite", "Spends a use"),
    Tactic.RAPID_SHOT: ("Rapid Shot", "One more shot, all at −2"),
    Tactic.POINT_BLANK: ("Point blank", "Within 30 feet: +1 to hit and damage"),
    Tactic.INTO_MELEE: ("Into melee", "−4 to hit, without Precise Shot"),
    Tactic.COVER: ("Target has cover", "+4 to its AC"),
    Tactic.FLURRY: ("Flurry of blows", "More blows, in a full attack"),
    Tactic.TWO_WEAPONS: ("Two weapons", "The off hand strikes too, at a penalty to both"),
    Tactic.TWO_HANDS: ("Two hands", "Half as much again from Strength"),
    Tactic.OPPORTUNITY: ("Attack of opportunity", "One attack, out of turn"),
}
_FLAGS = ("flat_footed", "other_damage", "coup")
_NAMES = (*Tactic, *_FLAGS)
_POWER, _EXPERTISE = "power ", "expertise "


class Picks(NamedTuple):
    tactics: tuple[Tactic, ...] = ()
    flat_footed: bool = False
    other_damage: bool = False  # Nonlethal from a lethal weapon, or the reverse.
    coup: bool = False
    expertise: int = 0
    power: int = 0  # The panel's id holds it apart, so `as_number` leaves it out.

    def as_number(self) -> int:
        chosen = (*self.tactics, *(each for each in _FLAGS if getattr(self, each)))
        return self.expertise << len(_NAMES) | sum(1 << _NAMES.index(each) for each in chosen)

    @classmethod
    def from_number(cls, number: int) -> "Picks":
        chosen = [each for place, each in enumerate(_NAMES) if number >> place & 1]
        return cls.from_values(chosen, cls())._replace(expertise=number >> len(_NAMES))

    @classmethod
    def from_values(cls, values: Sequence[str], before: "Picks") -> "Picks":
        """With both Power Attack 2 and Power Attack 4 ticked, the newly ticked one is meant."""

        def amount(prefix: str, was: int) -> int:
            named = [int(each.removeprefix(prefix)) for each in values if each.startswith(prefix)]
            return max(named, key=lambda each: (each != was, each), default=0)

        if NOTHING in values:
            return cls()
        flat_footed, other_damage, coup = (each in values for each in _FLAGS)
        tactics = tuple(each for each in Tactic if each in values)
        amounts = amount(_EXPERTISE, before.expertise), amount(_POWER, before.power)
        return cls(tactics, flat_footed, other_damage, coup, *amounts)


def holds_power(values: Sequence[str]) -> bool:
    return any(each.startswith(_POWER) for each in values)


def add(layout: Layout, picks: Picks, offered: Offered, attack: Attack, *, coup: bool, in_one_menu: bool) -> None:
    options = [Option("No tactics", NOTHING)] * bool(picks.as_number() or (in_one_menu and picks.power))
    options += [Option("Coup de grace", "coup", "The target is helpless", picks.coup)] * coup
    options += (Option(_TACTICS[e][0], e.value, _TACTICS[e][1], e in picks.tactics) for e in offered.tactics)
    options.append(Option("Target is flat-footed", "flat_footed", "Unaware, or caught off balance", picks.flat_footed))
    options.append(Option(_other_damage(attack), "other_damage", "−4 to hit with most weapons", picks.other_damage))
    for amount in range(1, offered.expertise + 1):
        trade = f"−{amount} to hit, +{amount} AC"
        options.append(Option(f"Combat Expertise {amount}", f"{_EXPERTISE}{amount}", trade, amount == picks.expertise))
    power = [
        Option(
            f"Power Attack {amount}", f"{_POWER}{amount}", f"−{amount} to hit, for more damage", amount == picks.power
        )
        for amount in range(1, offered.power + 1)
    ]
    if in_one_menu:
        options += sorted(power, key=lambda each: not each.chosen)[: MOST_OPTIONS - len(options)]
    layout.add(Control.EXTRAS, "Tactics", options, MOST_OPTIONS)
    if power and not in_one_menu:
        layout.add(Control.POWER, "Power Attack", [Option("No Power Attack", NOTHING)] * bool(picks.power) + power)


def said(picks: Picks, attack: Attack) -> list[str]:
    parts = [f"Power Attack {picks.power}"] * bool(picks.power)
    parts += [f"Combat Expertise {picks.expertise}"] * bool(picks.expertise)
    parts += (_TACTICS[each][0].lower() for each in picks.tactics)
    return parts + ["target is flat-footed"] * picks.flat_footed + [_other_damage(attack).lower()] * picks.other_damage


def _other_damage(attack: Attack) -> str:
    return "Lethal damage" if attack.nonlethal else "Nonlethal damage"
