import json

import msgspec
import pytest

from bot.model.stats import Stat
from bot.model.table import Table
from bot.rules.injury import systems
from bot.srd import conditions
from tests.support.moves import forget


@pytest.fixture
async def pair(game):
    await game.player.makes(max_hp=62, levels="barbarian 7", abilities="Str 16, Con 14")
    await game.other.makes("Mira")
    return game


@pytest.fixture
async def ogre(pair):
    sheet = {"fort": 0, "max_hp": 900, "levels": "37d8", "abilities": "Con 90"}
    await pair.gm("character create", name="Ogre", npc=True, **sheet)
    return pair


def add(member, name, target="Brannoc", **options):
    return member("effect add", target=target, name=name, **options)


async def attack_bonus(game):
    table = msgspec.convert(await game.state(), Table)
    return systems.system_for(table.settings).stat(table.characters[0], Stat.ATTACK, stated=0).value


async def test_bless_and_inspire_courage_give_1_and_haste_1_more(pair):
    await add(pair.other, "bless", "party")
    assert "Does not stack with Bless: +1 morale attack" in await add(pair.other, "inspire courage")
    assert await attack_bonus(pair) == 1
    assert "extra attack" in await add(pair.other, "haste", level=5)
    assert await attack_bonus(pair) == 2
    assert "✨ Bless, Inspire courage, Haste (5 rounds)\n" in await pair.player("party")
    assert "Does not stack with Inspire courage" in (await pair.sheet())["Effects"]


async def test_a_rage_ends_at_9_of_76(pair):
    card = await add(pair.player, "Rage")
    assert "Rage (7 rounds)" in card and "76 / 76" in card
    await pair.gm("damage", target="Brannoc", amount="67", ignore_dr=True)
    card = await pair.player("effect remove", target="Brannoc", name="rage", faces=[18])
    assert "-5 / 62" in card.text.replace("−", "-") and "DC 24" in card


async def test_every_condition_is_added_and_removed(pair):
    pair.roll_freely()
    before = await pair.sheet()
    for name in (row["name"] for row in conditions.rows()):
        assert f"gains {name}" in await add(pair.player, name, level=6)
        assert f"{name} ends" in await pair.player("effect remove", target="Brannoc", name=name)
    assert await pair.sheet() == before


async def test_the_card_says_what_was_assumed_and_replaced(pair):
    card = await add(pair.player, "Shield of faith", "party")
    assert card.text.count("+2 deflection AC") == 1 and "until removed" in card and "lowest figures" in card
    assert "Con is unknown" in await add(pair.other, "Rage", "Mira")
    assert "AC against evil" in await add(pair.player, "protection from evil")
    assert "Did you mean Haste?" in await add(pair.player, "Hast")
    await add(pair.player, "Doom")
    assert "in place of Doom" in await add(pair.player, "Shaken")
    assert "Bless (Fort +2, 3 rounds)" in await add(pair.player, "Bless", modifiers="+2 Fort", rounds=3)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"name": "Dying"}, "/gm override"),
        ({"name": "stable"}, "/stabilize"),
        ({"name": "Energy drained"}, "negative levels"),
        ({"name": "Resist energy"}, "Resist fire"),
        ({"name": "Ward", "modifiers": "+1 Dex"}, "abilities"),
        ({"name": "Ward", "modifiers": "+1 swagger"}, "swagger"),
    ],
)
async def test_refusals(pair, options, said):
    assert said in await pair.player.refused("effect add", target="Brannoc", **options)


async def test_lent_defences_stop_damage(pair):
    await add(pair.other, "Stoneskin")
    await add(pair.other, "Resist fire", level=7)
    assert "55 / 62" in await pair.gm("damage", target="Brannoc", amount="12 slashing + 25 fire")


async def test_who_may_add_and_end(pair):
    await pair.stranger.refused("effect add", target="Brannoc", name="Bless")
    await add(pair.gm, "Bane")
    await add(pair.other, "Bull's strength")
    await pair.gm("poison", target="Brannoc", poison="Arsenic", faces=[20])
    await add(pair.other, "Arsenic")
    await pair.other("effect remove", target="Brannoc", name="Arsenic")
    assert list(await pair.other.suggestions("effect remove", "name")) == ["Bull's strength"]
    for name in ("Bane", "Arsenic"):
        assert "not yours" in await pair.other.refused("effect remove", target="Brannoc", name=name)
        await pair.player("effect remove", target="Brannoc", name=name)
    await pair.other("effect remove", target="Brannoc", name="bulls strength")
    assert list(await pair.stranger.suggestions("effect add", "name", "bulls strength")) == ["Bull's strength"]


async def test_the_casters_id_is_in_no_event_and_can_be_erased(pair):
    await add(pair.other, "Bless")
    await add(pair.player, "Prone")
    export = await pair.export()
    assert '"by"' not in json.dumps(json.loads(export)["log"])

    elsewhere = pair.env.create_guild("Elsewhere")
    channel, gm = elsewhere.create_text_channel("table"), pair.member("Host", elsewhere, manage_channels=True)
    await pair.env.settle()
    await gm("gm restore", file=("table.json", export), at=channel)
    restored = await (await gm("gm export", at=channel)).message.attachments[0].read()
    assert b"Bless" in restored and str(pair.other.id).encode() not in restored

    await forget(pair.other)
    assert str(pair.other.id) not in "".join(pair.rows())
    assert [each.get("by") for each in (await pair.state())["characters"][0]["effects"]] == [None, pair.player.id]


async def test_an_npcs_figures_stay_secret(ogre):
    for name, options in (("Rage", {}), ("Ward", {"modifiers": "+77 morale attack"}), ("Haste", {"level": 59})):
        assert (await add(ogre.gm, name, "Ogre", **options)).private
    assert "Rage (45 rounds)" in (await ogre.sheet("Ogre"))["Effects"]
    cards = [await add(ogre.player, name, "Ogre") for name in ("Bless", "Greater rage")]
    assert not any(card.private for card in cards) and "+1 morale attack" in cards[0] and "Ward" not in cards[0]
    cards += [await ogre.player("party"), await ogre.player("character show", character="Ogre")]
    for card in cards:
        assert not any(secret in card for secret in ("45", "46", "77", "59", "900"))
    log = await ogre.player("log")
    assert "rounds" not in log and "+77" not in log


async def test_a_players_con_penalty_tells_nothing_of_an_npcs_hit_points(ogre):
    await ogre.gm("gm override", character="Ogre", hp=5)
    card = await add(ogre.player, "Wither", "Ogre", modifiers="-2 Con", faces=[1])
    assert not card.private and "−2 Con" in card and "Ogre is dead" in card
    for shown in (card, await ogre.player("graveyard")):
        assert not any(secret in shown for secret in ("37", "47", "32", "863", "DC", "damage")), shown


@pytest.mark.parametrize("filler", ["*", "🐉"])
async def test_twenty_effects_of_twelve_modifiers_fit(pair, filler):
    await pair.gm("character edit", character="Brannoc", ref=1, will=1, ac="18/12/16")
    targets = "attack, damage, AC, melee AC, ranged AC, Fort, Ref, Will, init, skills, checks, ranged attack"
    text = ", ".join(f"+{80 + n} enhancement {target}" for n, target in enumerate(targets.split(", ")))
    for number in range(20):
        await add(pair.gm, f"{number:02}{filler * 48}", "party", modifiers=f"{text}, DR {number + 1}/good", rounds=99)
    assert "limit" in await pair.gm.refused("effect add", target="Brannoc", name="Bless")
    pair.roll_freely()
    sheet = await pair.player("character show")
    assert all(f"{number:02}{filler}" in sheet for number in range(20))
    for command in ("party", "combat start", "log", "combat end"):
        await pair.gm(command)


@pytest.mark.parametrize("name", ["Hold animal", "Cause fear", "Daze"])
async def test_a_spell_that_is_not_for_their_kind_says_so(pair, name):
    assert f"{name} has no effect on Brannoc" in await pair.player("effect add", target="Brannoc", name=name)


async def test_a_card_says_where_a_bonus_does_not_add(game):
    await game.player.makes(armor=4)
    add = {"target": "Brannoc", "level": 8}
    assert "Does not stack with their armor: +4 armor AC" in await game.player("effect add", name="Mage armor", **add)
    await game.player("effect add", name="Inspire courage", **add)
    assert "Inspire courage: +1 morale Will against" in await game.player("effect add", name="Rage (spell)", **add)


async def test_a_bonus_that_overlaps_only_against_some_things_names_each(game):
    await game.player.makes()
    await game.player("effect add", target="Brannoc", name="Inspire courage", level=8)
    card = await game.player("effect add", target="Brannoc", name="Rage (spell)")
    [overlap] = [line for line in card.text.splitlines() if "Does not stack" in line]
    assert "fear" in overlap and "charm" in overlap
