from io import BytesIO

import pytest
from PIL import Image

from bot.analysis.odds import budget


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


@pytest.mark.usefixtures("worker_in_process")
async def test_when_the_steps_run_out_the_tables_own_variant_comes_first(game, monkeypatch):
    monkeypatch.setattr(budget, "MOST_STEPS", 1_800)
    await game.player.makes(max_hp=500)
    card = await game.player("odds damage", target="Brannoc", amount="3#2d10")
    assert "healthy **100%**" in card.fields["Right away"]
    assert "Trauma" not in card.fields
    assert card.fields["Too many outcomes to work out"].endswith("Trauma · Trauma per attack")
    assert " ·" not in card.raw
    await game.gm("gm injury", system="trauma")
    assert "1,800 steps" in await game.player.refused("odds damage", target="Brannoc", amount="3#2d20")


async def test_the_chart_is_a_picture_on_the_card(hero):
    card = await hero.player("odds chart")
    picture = Image.open(BytesIO(await card.message.attachments[0].read()))
    assert (picture.format, picture.width) == ("PNG", 800) and card.embeds[0].image.url


async def test_the_odds_of_a_spell_spend_nothing_and_keep_an_npc_secret(game):
    await game.player.makes(ac="15", will=2)
    await game.gm("npc add", monster="Ogre")
    asked = {"spell": "hold person", "caster_level": 5, "dc": 14}
    assert "Only a GM" in await game.player.refused("odds attack", target="Ogre", **asked)
    assert "one or the other" in await game.player.refused("odds attack", target="Brannoc", full=True, **asked)
    before = game.rows()
    card = await game.gm("odds attack", target="Brannoc", character="Ogre", **asked)
    # +2 fails DC 14 on 11 faces.
    assert card.private and "it takes hold: Hold person 55%" in card and game.rows() == before
    assert "the same under every variant" in card and "Trauma" not in card.fields
    card = await game.gm("odds attack", target="Ogre", character="Brannoc", **asked)
    assert card.private and "It leaves no new effect on them" in card  # A giant is no humanoid.


async def test_a_spells_odds_give_its_dice_and_name_once_the_variants_that_agree(game):
    await game.player.makes("Ana")
    await game.gm("npc add", monster="Troll")
    card = await game.gm("odds attack", character="Ana", target="Troll", spell="Fireball", caster_level=6, dc=18)
    # 36 at most, against 63 hit points.
    assert "6d6 fire" in card and "Standard" in card.fields["The same as here"] and "Trauma" in card.fields
