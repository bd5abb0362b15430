"""The forecast's short cut, against the rules in full."""

import pytest

from bot.analysis.simulation import plain_attacks, plans
from bot.analysis.simulation.effort import Effort
from bot.analysis.simulation.fight import SimulatedFight
from bot.analysis.simulation.sides import sides_at, staged
from bot.app.seeded_dice import SeededDice
from bot.core.value import replace
from bot.model.settings import Settings, System, Timing
from bot.model.table import Table
from bot.srd import monsters
from tests.support.powers import made

SCORES = "Str 18, Dex 14, Con 14, Int 10, Wis 12, Cha 8"
PARTY = (
    ("fighter 6", {"feats": "Cleave, Dodge", "gear": "full plate, +1 flaming burst greatsword"}),
    ("barbarian 7", {"feats": "Cleave, Great Cleave", "gear": "chain shirt, +1 keen falchion"}),
    ("rogue 6", {"feats": "Diehard", "gear": "+1 light fortification leather armor, rapier, shortbow, 20 arrows"}),
)
FOES = (
    ("Ogre", "Gnoll", "Gnoll", "Goblin", "Goblin", "Kobold"),
    ("Troll", "Human Warrior Skeleton", "Ghoul", "Boar"),
    ("Shadow", "Ochre Jelly", "Minotaur", "Vampire Spawn"),
)
RULES = (
    Settings(),
    Settings(system=System.STANDARD, armor_dr=True),
    Settings(system=System.TRAUMA, stamina=True),
    Settings(system=System.TRAUMA, timing=Timing.ATTACK),
    Settings(system=System.TRAUMA, timing=Timing.ROUND),
)


class RecordedDice(SeededDice):
    def __init__(self, seed):
        super().__init__(seed)
        self.sides = []

    def roll(self, sides):
        self.sides.append(sides)
        return super().roll(sides)


def both_ways(monkeypatch, settings, foes, seeds):
    """Each fight's ending and every die that it rolled, with the short cut and without, and how often it served."""
    party = [made(levels, SCORES, id=n, name=f"Hero {n}", owner=n, **more) for n, (levels, more) in enumerate(PARTY, 1)]
    npcs = [replace(monsters.find(kind, f"Foe {n}"), id=n) for n, kind in enumerate(foes, 10)]
    sides = sides_at(table := Table(settings=settings, characters=(*party, *npcs), next_id=100))
    stage, _ = staged(table, sides.fighters, settings.system)
    planned = {each.id: plans.of(stage, each, sides.against(each)) for each in stage.characters}

    def fought(seed):
        effort = Effort(dice := RecordedDice(seed), sides.fighters)
        effort.ceiling = float("inf")
        return SimulatedFight(stage, planned, effort).fought(), dice.sides

    taken, short_cut = [], plain_attacks.made
    with monkeypatch.context() as patch:
        patch.setattr(plain_attacks, "made", lambda *given: taken.append(short_cut(*given)) or taken[-1])
        quick = list(map(fought, seeds))
        patch.setattr(plain_attacks, "made", lambda *_: False)
        return quick, list(map(fought, seeds)), sum(taken)


@pytest.mark.parametrize("settings", RULES)
@pytest.mark.parametrize("foes", FOES)
def test_the_short_cut_plays_the_same_fight(monkeypatch, settings, foes):
    quick, in_full, taken = both_ways(monkeypatch, settings, foes, range(3))
    assert taken and quick == in_full
