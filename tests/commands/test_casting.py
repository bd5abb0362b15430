"""/cast and /spell, with the examples of the rules."""

import pytest

FROST_LANCE = "Frost lance: wizard 4; ranged touch; 1d6/level cold, max 15d6; Fortitude negates: Dazed 1 round; no SR"


async def makes(member, levels, abilities="10 10 10 18 18 18", name="Ilse", **options):
    return await member("character build", name=name, levels=levels, abilities=abilities, max_hp=200, **options)


@pytest.fixture
async def wizard(game):
    await makes(game.player, "wizard 7")
    await game.gm("npc add", monster="Fire giant")
    game.roll_freely()
    return game.player


async def test_a_wizard_of_seventh_level(game, wizard):
    listed = await wizard("spell list")
    assert all(row in listed for row in ("0: 4 / 4", "1st: 5 / 5", "2nd: 4 / 4", "3rd: 3 / 3 · DC 17", "4th: 2 / 2"))
    assert await wizard.suggestions("cast", "spell", "fireb") == {"Fireball · 3rd · 3 left": "Fireball"}
    await game.gm("npc add", monster="Troll")
    card = await wizard("cast", spell="Fireball · 3rd · 3 left", target="Troll")
    assert "7d6" in card and "DC 17" in card and "3rd-level slots: 2 left" in card
    await game.gm("undo")
    await game.gm("damage", target="Ilse", amount="2 negative levels")
    assert "5d6" in await wizard("cast", spell="fireball", target="Troll")
    assert "4th: 0 / 2" in await wizard.press(await wizard("character show"), "Spells")
    assert "Did you mean Fireball" in await wizard.refused("cast", spell="firbeall", target="Troll")
    assert "needs a target" in await wizard.refused("cast", spell="fireball")


async def test_a_paladin_needs_a_bonus_spell(game):
    await makes(game.player, "paladin 4", "10 10 10 10 12 10")
    assert "caster level 2" in await game.player("cast", spell="bless")
    assert "no 1st-level slot left" in await game.player.refused("cast", spell="bless")
    await makes(game.other, "paladin 4", "10 10 10 10 11 10", "Pike")
    assert "Pike has none" in await game.other.refused("cast", spell="bless")


async def test_empowered_and_maximized(game):
    await makes(game.player, "wizard 15")
    await game.gm("npc add", monster="Cloud giant")
    assert list(await game.player.suggestions("cast", "metamagic", "empower, m")) == ["empower, maximize"]
    options = {"spell": "fireball", "target": "Cloud giant", "metamagic": "empower, maximize"}
    card = await game.player("cast", **options, faces=[3] * 10 + [1])
    assert "75" in card and "DC 17" in card and "8th-level slots: 0 left" in card


async def test_a_natural_20_fails_against_secret_resistance(game):
    await makes(game.player, "wizard 5")
    await game.gm("npc add", monster="Balor")
    card = await game.player("cast", spell="magic missile", target="Balor", d20="20")
    assert "Balor resists" in card and "28" not in card and "SR" not in card


async def test_wards_soak_and_then_resist(game):
    await makes(game.player, "cleric 12")
    await game.player("cast", spell="protection from energy", choice="fire")
    await game.player.choose(await game.player("cast", spell="resist energy"), "Fire")
    game.roll_freely()
    assert "takes 8 damage" in await game.gm("damage", target="Ilse", amount="158 fire")


@pytest.mark.parametrize(
    ("spell", "monster"), [("hold person", "Human warrior skeleton"), ("cone of cold", "Iron golem")]
)
async def test_no_effect(game, spell, monster):
    await makes(game.player, "wizard 9")
    await game.gm("npc add", monster=monster, name="It")
    game.roll_freely()
    card = await game.player("cast", spell=spell, target="It")
    assert "has no effect on It" in card.lead and "immun" not in card.text.lower()


async def test_divine_power_and_aid(game):
    await makes(game.player, "cleric 12", gear="heavy mace")
    await game.player("cast", spell="aid", faces=[5])
    assert "15" in await game.player("effect remove", target="Ilse", name="Aid")
    assert "Temporary hp" not in await game.sheet("Ilse")
    card = await game.player("cast", spell="divine power")
    assert "12 temporary" in card and "+6 enhancement Str" in card
    await game.gm("npc add", monster="Troll")
    game.roll_freely()
    card = await game.player("attack", target="Troll", weapon="heavy mace", full=True, d20="2, 2, 2")
    assert all(f"= {total}" in card for total in (17, 12, 7))


async def test_force_counts_against_a_shadow(game, wizard):
    await game.gm("npc add", monster="Shadow")
    await wizard("cast", spell="mage armor")
    await wizard("cast", spell="shield")
    assert "Miss" in await game.gm("attack", character="Shadow", target="Ilse", d20="14")
    assert "Hit" in await game.gm("attack", character="Shadow", target="Ilse", d20="15")


async def test_a_higher_slot_and_then_a_choice_keep_the_command(game):
    await makes(game.player, "wizard 7", "10 10 10 14 10 10")
    await makes(game.other, "fighter 1", name="Grok")
    await game.player("spell prepare", spells="fly x2")
    offer = await game.player.refused("cast", spell="resist energy", target="Grok", metamagic="extend")
    menu = await game.player.press(offer, "Use a 4th-level slot")
    await game.restart()
    card = await game.player.choose(menu, "Cold")
    assert "Grok" in card and "140 minutes" in card and "4th-level slots: 0 left" in card
    assert "has acted since" in await game.player.press(offer, "Use a 4th-level slot")


async def test_the_choice_names_a_weapon(game):
    await makes(game.player, "cleric 5", gear="heavy mace, light crossbow")
    menu = await game.player("cast", spell="magic weapon")
    assert {"Heavy mace", "Light crossbow"} <= set(menu.options)
    assert "crossbow" in await game.player.choose(menu, "Light crossbow")
    assert "mace" in await game.player("cast", spell="magic weapon", choice="heavy mace")


async def test_at_a_given_level_and_an_unknown_score(game):
    await game.player.makes("Ilse", levels="wizard 5")
    await game.gm("npc add", monster="Troll")
    game.roll_freely()
    assert "Int is unknown" in await game.player.refused("cast", spell="fireball", target="Troll")
    card = await game.player("cast", spell="fireball", target="Troll", caster_level=2)
    assert "2d6" in card and "DC 14" in card and "no slot is spent" in card and "least score" in card
    card = await game.player("cast", spell="fireball", target="Troll", dc=21)
    assert "DC 21" in card and "3rd-level slots: 0 left" in card


async def test_an_npc_casts_and_gives_nothing_away(game):
    await makes(game.player, "fighter 9")
    await game.gm("npc add", monster="Ogre mage", name="Oni")
    game.roll_freely()
    card = await game.gm("cast", spell="cone of cold", character="Oni", target="Ilse")
    assert "Oni casts Cone of cold" in card and not card.private
    assert not any(secret in card for secret in ("caster level", "DC 18", "9d6", "left"))
    assert "no use" in await game.gm.refused("cast", spell="cone of cold", character="Oni", target="Oni")
    listed = await game.gm("spell list", character="Oni")
    assert listed.private and "Cone of cold · 0 left · CL 9 · DC 18" in listed
    for member, label in ((game.gm, "Darkness · at will"), (game.player, "Darkness")):
        found = await member.actor.autocomplete(game.channel, "cast", "spell", "darkn", character="Oni")
        assert found[0]["name"] == label
    assert "Spells" not in (await game.player("character show", character="Oni")).buttons
    for command, options in (("spell list", {}), ("cast", {"spell": "darkness"})):
        assert "not yours" in await game.player.refused(command, character="Oni", **options)


async def test_an_npcs_list_stays_out_of_the_log(game):
    await makes(game.player, "fighter 1")
    await game.gm("npc add", monster="Guardian naga")
    assert (await game.gm("spell learn", spells="haste", character="Guardian naga")).private
    log = await game.player("log")
    assert "learns spells" in log and "Haste" not in log


async def test_a_tables_own_spell(game, wizard):
    assert "Only a GM" in await wizard.refused("spell define", line=FROST_LANCE)
    card = await game.gm("spell define", line=FROST_LANCE)
    assert all(each in card for each in ("wizard 4", "ranged touch", "7d6 cold", "15d6 cold", "Fortitude", "no SR"))
    assert "*Book:* Frost lance" in await wizard("spell learn", spells="frost lance, shield")
    assert "Frost lance, *1 open*" in await wizard("spell prepare", spells="frost lance")
    assert "Frost lance" in await wizard.suggestions("effect add", "name", "frost")
    assert "Frost lance" in await wizard.suggestions("spell prepare", "spells", "fro")
    assert "shield, Sleep" in await wizard.suggestions("spell learn", "spells", "shield, slee")
    assert "7d6" in await wizard("cast", spell="frost lance", target="Fire giant", d20="15")
    await game.gm("spell define", line="Quick step: bard 1; lasts 1 minute/level; [+2 dodge AC]")
    assert "+2 dodge AC" in await wizard("effect add", target="Ilse", name="quick step", level=3)
    assert "forgets Shield" in await wizard("spell forget", spell="shield")
    assert "removed from" in await game.gm("spell forget", spell="frost lance")
    assert "Frost lance" not in await wizard("spell list")


async def test_a_casters_own_effect_has_their_level(wizard):
    assert "7 hours" in await wizard("effect add", target="Ilse", name="Mage armor")


async def test_a_trap_casts_and_leaves_no_trace(game, wizard):
    options = {"target": "Ilse", "character": "trap", "caster_level": 5}
    assert "Only a GM" in await wizard.refused("cast", spell="fireball", **options)
    assert "needs a choice" in await game.gm.refused("cast", spell="blindness/deafness", **options)
    card = await game.gm("cast", spell="acid arrow", d20="19", **options)
    assert "A trap casts Acid arrow" in card and "Ilse takes" in card and "from A trap" not in card
    assert [each["name"] for each in (await game.state())["characters"]] == ["Ilse", "Fire Giant"]
    assert "takes" in await game.gm("rest", length="night", character="Ilse")


@pytest.mark.usefixtures("worker_in_process")
async def test_spells_and_slots_survive_an_export(game, wizard):
    await game.gm("spell define", line=FROST_LANCE)
    await wizard("spell prepare", spells="frost lance x2")
    await wizard("cast", spell="frost lance", target="Fire giant")
    exported = await game.export()
    await game.gm("spell forget", spell="frost lance")
    await game.gm("gm restore", file=("table.json", exported))
    assert list(await wizard.suggestions("cast", "spell", "frost l")) == ["Frost lance · 4th · 1 left"]


async def test_a_name_may_hold_its_choice_or_be_short(wizard):
    assert "resist fire 20" in await wizard("cast", spell="resist fire")
    assert "soaks 84 cold" in await wizard("cast", spell="Protection from energy (cold)")
    assert await wizard.suggestions("cast", "spell", "orla's acid arrow") == {"Acid arrow": "Acid arrow"}
    refusal = await wizard.refused("spell prepare", spells="shield, empowered fireball")
    assert "Empowered fireball needs a slot of level 5" in refusal


async def test_a_cure_has_a_dc_only_against_the_undead(game):
    await makes(game.player, "cleric 3")
    await game.gm("npc add", monster="Wight")
    game.roll_freely()
    assert "DC" not in await game.player("cast", spell="CLW")
    assert "DC" not in await game.player("cast", spell="CLW", caster_level=3)
    assert "DC 15" in await game.player("cast", spell="CLW", target="Wight", d20="1")


async def test_the_sheet_and_the_panel_show_an_attack_as_effects_leave_it(game):
    scores = "Str 14, Dex 10, Con 12, Int 10, Wis 20, Cha 12"
    await game.player("character build", name="Cael", levels="cleric 12", abilities=scores, gear="heavy mace")
    await game.gm("npc add", monster="Wraith")
    assert "now" not in (await game.sheet("Cael"))["Attacks"]
    await game.player("cast", spell="divine power")
    # Base attack rises from +9 to +12, and Str from 14 to 20.
    sheet = await game.sheet("Cael")
    assert sheet["Attacks"] == "Heavy mace +11/+6 melee (1d8+2)\n↳ **now +17/+12/+7 (1d8+5)**"
    assert sheet["Base attack"] == "+12 (Divine power +3)"
    assert "Heavy mace +17/+12/+7" in (await game.player.press(await game.player("play"), "Attack")).options
    assert (await game.sheet("Wraith"))["Grapple"] == "—"
