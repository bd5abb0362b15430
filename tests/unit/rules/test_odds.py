import itertools
from collections import Counter
from fractions import Fraction
from io import BytesIO

import pytest
from PIL import Image

from bot.model.character import Blow, Character, Levels, StaminaUse
from bot.model.health import Condition, Health
from bot.model.settings import Settings, System, Timing
from bot.model.table import Table
from bot.parse.dice import amounts
from bot.rules.action import Play
from bot.rules.injury import damage, saves
from bot.rules.odds import blows
from tests.support.harness import LoadedDice

VICTIM = Character(
    1, "Ana", 6, 30, Levels("3d10", 3, 12), dr=1, stamina_use=StaminaUse.WHEN_STAGGERED, health=Health(damage=25)
)
VARIANTS = [
    Settings(),
    Settings(dc_relief=10),
    Settings(system=System.STANDARD),
    Settings(system=System.TRAUMA),
    Settings(system=System.TRAUMA, timing=Timing.ATTACK, stamina=True),
]


def played(settings, amount, dice, *, unaided=False):
    play = Play(Table(settings, (VICTIM,), next_id=2), dice, 1)
    damage.damage(play, [VICTIM], Blow(damage.roll_hits(play, amounts(amount))))
    while unaided and play.get(1).dying:
        saves.answer(play, play.get(1))
    return play.get(1).health.condition


class NeedsDie(Exception):
    pass


class Path(LoadedDice):
    def roll(self, sides):
        if not self.faces:
            raise NeedsDie(sides)
        return super().roll(sides)


def brute_force(settings, amount, faces=()):
    """Plays the blow out for every sequence of faces."""
    try:
        return Counter({played(settings, amount, Path(*faces)): Fraction(1)})
    except NeedsDie as need:
        [sides] = need.args
    ends = sum((brute_force(settings, amount, (*faces, face)) for face in range(1, sides + 1)), Counter())
    return Counter({end: chance / sides for end, chance in ends.items()})


@pytest.mark.parametrize(("settings", "amount"), list(itertools.product(VARIANTS, ["2d3+3", "1d4; 1d2+1d2 fire"])))
def test_odds_equal_brute_force(settings, amount):
    computed = blows.of_attack(settings, VICTIM, blows.Attack(amounts(amount)))[0].at_once
    assert computed == pytest.approx({end: float(p) for end, p in brute_force(settings, amount).items()}, abs=1e-12)


@pytest.mark.parametrize("settings", VARIANTS)
def test_unaided_odds_agree_with_a_simulation(settings):
    amount, dice, trials = "2d6kh1+2; 1d8", LoadedDice(seed=11), 3_000
    ends = Counter(played(settings, amount, dice, unaided=True) for _ in range(trials))
    computed = blows.of_attack(settings, VICTIM, blows.Attack(amounts(amount)))[0].unaided
    for end in Condition:
        assert computed.get(end, 0) == pytest.approx(ends[end] / trials, abs=0.03)


async def test_the_card_for_the_worked_example(hero):
    # From DC 20 on, 4 faces go on dying while 9, 10, 11… kill: 0.4 + 0.2 × (0.45 + 0.2 × (0.5 + 0.2 × …)) = 33/64.
    before = hero.rows()
    card = await hero.stranger("odds damage", target="Brannoc", amount="9")
    assert "Right away: 🟠 disabled 15%\n🔵 stable 25%\n🔴 dying 20%\n💀 dead 40%" in card
    assert "dead **51.6%**" in card.fields["In the end, unaided"]
    assert "Fortitude, relief 5: disabled 40% · stable 25% · dying 20% · dead 15%" in card
    # From −4 hp, six failed d% rolls kill: 0.9 ** 6.
    assert "Standard: dying 100%\nUnaided: stable 46.9% · dead 53.1%" in card
    assert "Trauma" in card.fields and hero.rows() == before


@pytest.mark.parametrize("amount", ["41d6", "22d20", "1d101", "11d6kh3", "9#1"])
async def test_heavy_odds_are_refused(hero, amount):
    assert "Odds take at most" in await hero.player.refused("odds damage", target="Brannoc", amount=amount)


async def test_when_the_steps_run_out_the_tables_own_variant_comes_first(game, monkeypatch):
    monkeypatch.setattr(blows, "MOST_STEPS", 3_000)
    await game.player.makes(max_hp=500)
    card = await game.player("odds damage", target="Brannoc", amount="3#2d10")
    assert "healthy **100%**" in card.fields["Right away"] and "Too many outcomes" in card.fields["Trauma"]
    await game.gm("gm injury", system="trauma")
    assert "3,000 steps" in await game.player.refused("odds damage", target="Brannoc", amount="3#2d10")


def test_the_charts_curves():
    damage, curves = blows.death_curves(Settings(), Character(1, "Ana", 6, 5))
    assert list(curves) == ["Fortitude", "Fortitude, relief 5", "Fortitude, relief 10", "Standard", "Trauma"]
    at = {amount: {name: curve[index] for name, curve in curves.items()} for index, amount in enumerate(damage)}
    assert set(at[4].values()) == {0} and at[15]["Standard"] == 1
    assert at[9]["Fortitude"] == pytest.approx(33 / 64, abs=1e-4)
    # Three checks at DC 12: 5 faces fail the first, and 9 each of the others.
    assert at[11]["Trauma"] == pytest.approx(0.25 * 0.45 * 0.45)


async def test_the_chart_is_a_picture_on_the_card(hero):
    card = await hero.player("odds chart")
    picture = Image.open(BytesIO(await card.message.attachments[0].read()))
    assert (picture.format, picture.width) == ("PNG", 800) and card.embeds[0].image.url
