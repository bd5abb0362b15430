"""Changes of settings, rulings, arrivals and departures say all that they did, and the manual follows the table."""

import pytest

from bot.views.table import guide, manual
from tests.commands.test_help import examples, follow
from tests.support.harness import Card


async def test_a_floor_at_0_hp_names_whom_it_lifts_but_no_secret(game):
    await game.player.makes("Ana", max_hp=5)
    await game.other.makes("Cy")
    await game.gm("npc add", monster="Goblin")
    await game.gm("npc add", monster="Orc", hidden=True)
    for name, hp in (("Ana", -2), ("Goblin", -7), ("Orc", -3)):
        await game.gm("gm override", character=name, hp=hp)
    for card in (await game.gm("gm injury", negative_hp=False), await game.player("log")):
        assert "Ana goes from -2 hp to 0" in card and "Goblin is adjusted" in card
        assert "Cy goes" not in card and "Cy is adj" not in card and "Orc" not in card and "-7" not in card


async def test_a_new_system_names_who_loses_temporary_hp_or_regains_stamina(game):
    await game.player.makes("Ana", levels="fighter 5")
    await game.player("heal", target="Ana", amount="8", temporary=True)
    assert "Ana loses 8 temporary hp" in await game.gm("gm injury", system="trauma")
    assert "Ana" not in await game.gm("gm trauma", stamina=True)
    await game.gm("gm override", character="Ana", stamina=0)
    assert "Ana has their Stamina back" in await game.gm("gm injury", system="standard")


@pytest.fixture
async def three_checks(game):
    await game.gm("gm injury", system="trauma")
    await game.gm("gm trauma", stamina=True)
    await game.player.makes("Ana", levels="fighter 8")
    await game.gm("gm override", character="Ana", stamina=1)
    await game.gm("damage", target="Ana", amount="12")
    return game


async def test_setting_stamina_keeps_the_checks_that_wait(three_checks):
    game = three_checks
    card = await game.gm("gm override", character="Ana", stamina=3)
    assert "cancels" not in card and "Roll" in " ".join(card.buttons)
    health = (await game.state())["characters"][0]["health"]
    assert [(check["dc"], check["count"]) for check in health["due"]] == [(12, 3)]
    assert health["incident_damage"] == 12
    await game.player("fortsave", spend=3)
    assert (await game.sheet("Ana"))["Stamina"] == "0 / 3"


async def test_a_ruling_that_cancels_checks_says_so(three_checks):
    assert "cancels 3 saves" in await three_checks.gm("gm override", character="Ana", damage=4)


@pytest.mark.parametrize(("given", "damage"), [({}, "0"), ({"damage": 7}, "7")])
async def test_the_dead_are_revived_unhurt_under_trauma_unless_damage_is_given(game, given, damage):
    await game.gm("gm injury", system="trauma")
    await game.player.makes("Ana")
    await game.gm("gm override", character="Ana", condition="dead", damage=53)
    await game.gm("gm override", character="Ana", condition="healthy", **given)
    assert (await game.sheet("Ana"))["Damage"] == damage


@pytest.mark.parametrize(("count", "hidden"), [(1, "Goblin 6"), (3, "Goblin 8")])
async def test_a_hidden_namesake_takes_the_next_free_number_and_the_card_shows_the_newcomer(game, count, hidden):
    await game.gm("npc add", monster="Goblin", count=4)
    await game.gm("npc add", monster="Goblin", hidden=True)
    card = await game.gm("npc add", monster="Goblin", count=count)
    assert card.titles[0].startswith("Goblin 5") and "hidden" not in card.fields["Goblin 5"]
    assert card.text.count("is edited") == 1
    assert [each["name"] for each in (await game.state())["characters"] if each.get("hidden")] == [hidden]


async def test_renaming_over_a_hidden_npc_shows_the_renamed(game):
    await game.gm("npc add", monster="Orc")
    await game.gm("npc add", monster="Goblin", hidden=True)
    assert (await game.gm("character edit", character="Orc", name="Goblin", fort=3)).fields.keys() >= {"Goblin"}


async def test_deleting_says_what_goes_but_not_an_npcs(smith):
    await smith.player("item add", item="Dagger", count=3)
    await smith.player("craft start", item="Longsword", bonus=6)
    card = await smith.player("character delete", character="Brannoc")
    assert "Gone with them: 95 gp; Dagger ×3; 1 unfinished job." in card
    await smith.gm.makes("Fence", npc=True, gold="77")
    aside = await smith.gm("character delete", character="Fence")
    assert aside.private and "Gone" not in Card(aside.result, aside.result.response)


async def test_the_chart_says_what_its_lines_start_from(game):
    await game.player.makes("Ana", defenses="DR 2/-")
    await game.player("damage", target="Ana", amount="6")
    await game.player("damage", target="Ana", amount="5", nonlethal=True)
    await game.player("heal", target="Ana", amount="8", temporary=True)
    card = await game.player("odds chart")
    assert "Fort +6, 30 hp, 4 damage taken, 8 temporary hp, 3 nonlethal, DR 2" in card
    assert "Trauma counts nonlethal damage in the total" in card


@pytest.mark.parametrize(
    ("system", "foreign"),
    [
        ("trauma", ("death save", "irst aid", "emporary", "dying", "Dying", "stabili", " hp", "max_hp", "dc_relief")),
        ("standard", ("death save", "Trauma check", "dc_relief", "ying save", "−4")),
        ("fortitude", ("Trauma check", "d%", "−4")),
    ],
)
async def test_help_and_rules_speak_only_of_the_tables_own_system(game, system, foreign):
    await game.gm("gm injury", system=system)
    shared = [topic for topic in manual.TOPICS if topic not in ("fortitude", "trauma", "standard", "stamina")]
    cards = [await game.player("rules", topic=topic) for topic in shared]
    cards += [await game.player("help", topic=topic) for topic in guide.GUIDES]
    assert not [(word, card) for card in cards for word in foreign if word in card]
    game.roll_freely()
    make, *others = examples(await game.player("help", topic="injury"))
    await follow(game, game.player, make)
    game.dice.faces += [20] * (system != "standard")  # So that Ana lives to be healed.
    for line in others:
        await follow(game, game.player, line)


async def test_a_player_makes_at_most_20_by_any_way_and_a_gm_makes_more(game):
    await game.player.makes("Hero 0", levels="wizard 3")
    await game.player("summon", monster="Wolf")
    for number in range(1, 20):
        await game.player.makes(f"Hero {number}")

    async def paste(member, name, **options):
        form = await member.actor.slash(game.channel, "character paste", **options)
        return await member.fill_in(form, sheet=f"Name: {name}\nHP: 12\nFort: +3")

    assert "at most 20" in await game.player.refused("character create", name="Extra", fort=1, max_hp=5)
    assert "at most 20" in await paste(game.player, "Extra")
    assert not (await paste(game.player, "Hero 3")).refused
    await game.other.makes("Another's")
    await game.gm.makes("Gift", owner=game.player.actor)
    assert not (await paste(game.gm, "Second gift", owner=game.player.actor)).refused
