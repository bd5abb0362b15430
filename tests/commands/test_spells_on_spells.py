"""Spells and powers that change what later ones do, with figures from the SRD's text."""

import pytest

from tests.commands.test_casting import makes


@pytest.fixture
async def party(game):
    """Ilse is the player's cleric and Bo their fighter, with 200 hp each."""
    await makes(game.player, "fighter 4", "14 10 14 10 10 10", "Bo", gear="longsword", alignment="CE")
    await makes(game.player, "cleric 17", "10 10 10 10 20 10", alignment="N")
    return game


async def damage_of(game, name):
    [found] = (each for each in (await game.state())["characters"] if each["name"] == name)
    return found.get("health", {}).get("damage", 0)


async def casts(game, spell, by="Ilse", level=17, **options):
    return await game.gm("cast", spell=spell, character=by, caster_level=level, dc=15, **options)


async def test_shield_other_splits_wounds_until_its_caster_dies(party):
    await casts(party, "Shield other", target="Bo")
    await casts(party, "Shield other", "Bo", target="Ilse")
    assert "5 taken by their guardian" in await party.gm("damage", target="Bo", amount="9")
    assert (await damage_of(party, "Bo"), await damage_of(party, "Ilse")) == (4, 5)
    await party.gm("damage", target="Bo", amount="2 str")
    assert await damage_of(party, "Ilse") == 5
    assert "Shield other ends on Bo" in await party.gm("gm override", character="Ilse", condition="dead")


async def test_shield_other_from_nobody_halves_nothing(party):
    assert "half of their damage going" in await party.gm("effect add", target="Bo", name="Shield other")
    await party.gm("damage", target="Bo", amount="9")
    assert await damage_of(party, "Bo") == 9


async def test_holy_aura_resists_evil_casters_and_evil_spells_alone(party):
    await makes(party.player, "cleric 3", name="Cy", alignment="LG")
    await casts(party, "Holy aura", target="Cy")
    assert "resists the spell" in await casts(party, "Doom", "Bo", 5, target="Cy", faces=[19])
    assert "overcomes" in await casts(party, "Doom", "Bo", 5, target="Cy", faces=[20, 20])
    assert "resist" not in (await casts(party, "Doom", target="Cy", faces=[20])).text.replace("resistance", "")
    assert "resists the spell" in await casts(party, "Unholy blight", level=7, target="Cy", faces=[17])


async def test_death_knell_lasts_by_the_victims_hit_dice(party):
    await party.gm("gm override", character="Bo", condition="stable")
    party.roll_freely()
    assert "40 minutes" in await casts(party, "Death knell", target="Bo", faces=[19, 1, 3])


@pytest.mark.parametrize(
    ("spell", "choice", "most"),
    [("Consecrate", "No altar", 18), ("Consecrate", "With your altar", 19), ("Desecrate", "With your altar", 15)],
)
async def test_the_ground_changes_turning_but_not_rebuking(party, spell, choice, most):
    """A check of 10 reaches the cleric's level, 13 one more, 16 two more and 4 two fewer."""
    await party.gm("npc add", monster="Ghoul")
    await casts(party, spell, target="Ilse", choice=choice)
    party.roll_freely()
    for what, reached in (("Rebuke undead", 17), ("Turn undead", most)):
        assert f"up to {reached} HD each" in await party.player(
            "use", character="Ilse", what=what, target="Ghoul", faces=[10]
        )


async def test_the_bolstered_are_harder_to_turn(party):
    await party.gm("npc add", monster="Ghoul")
    assert "at least 18 HD" in await party.player(
        "use", character="Ilse", what="Bolster undead", target="Ghoul", faces=[13]
    )
    assert "Turned" not in await party.player(
        "use", character="Ilse", what="Turn undead", target="Ghoul", faces=[10, 6, 6]
    )
    assert "gains Turned" in await party.player(
        "use", character="Ilse", what="Turn undead", target="Ghoul", faces=[13, 6, 6]
    )


async def test_greatness_gives_hit_dice_with_their_constitution(party):
    assert "11 temporary" in await party.gm("effect add", target="Bo", name="Inspire greatness", faces=[3, 4])
    assert "no effect" in (await casts(party, "Cause fear", target="Bo")).text.lower()


async def test_the_stunned_drop_their_weapon(party):
    party.roll_freely()
    await party.gm("combat start")
    assert "Dropped Longsword" in await party.gm("effect add", target="Bo", name="Stunned")
    await party.gm("effect remove", target="Bo", name="Stunned")
    assert "takes it up" in await party.gm.refused("attack", character="Bo", target="Ilse", weapon="Longsword")
    await party.gm("use", character="Bo", what="Pick up Longsword")
    await party.gm("attack", character="Bo", target="Ilse", weapon="Longsword")


async def test_antimagic_suppresses_spells_until_it_ends(party):
    await casts(party, "Bear's endurance", target="Bo")
    await party.gm("effect add", target="Bo", name="Shaken")
    await casts(party, "Antimagic field")
    card = await party.gm("use", character="Ilse", what="Take into the field", target="Bo")
    assert "Bear's endurance is suppressed" in card and "Shaken" not in card and "200" in card
    card = await party.gm("effect remove", target="Bo", name="In antimagic")
    assert "Bear's endurance works again" in card and "208" in card


async def test_calm_suppresses_morale_and_fear(party):
    await casts(party, "Good hope", target="Bo")
    await party.gm("effect add", target="Bo", name="Shaken")
    await casts(party, "Resistance", target="Bo")
    await casts(party, "Calm emotions", target="Bo", faces=[1])
    assert "= 12" in await party.gm("save", target="Bo", kind="will", faces=[10])
    await party.gm("effect remove", target="Bo", name="Calm emotions")
    await party.gm("effect remove", target="Bo", name="Shaken")
    assert "= 14" in await party.gm("save", target="Bo", kind="will", faces=[10])


async def test_spell_turning_is_used_up_by_spells_that_are_aimed(party):
    await casts(party, "Spell turning", "Bo", faces=[1])
    assert "6 points left" in await casts(party, "Magic missile", level=1, target="Bo", faces=[4])
    assert "turns" not in await casts(party, "Burning hands", level=1, target="Bo", faces=[2, 1])
    assert (await damage_of(party, "Bo"), await damage_of(party, "Ilse")) == (2, 5)
    # Six of its eight levels are turned, so a quarter of 4d8+20 gets through.
    card = await casts(party, "Mass inflict critical wounds", level=20, target="Bo", faces=[1, 1, 1, 1, 1, 1])
    assert "Spell turning ends" in card
    assert (await damage_of(party, "Bo"), await damage_of(party, "Ilse")) == (2 + 6, 5 + 18)


async def test_a_spell_that_is_turned_on_a_trap_harms_nobody(party):
    await casts(party, "Spell turning", "Bo", faces=[1])
    card = await party.gm("cast", spell="Magic missile", character="nobody", caster_level=1, target="Bo")
    assert "turns the spell back" in card and "damage" not in card


@pytest.mark.parametrize(
    ("levels", "spell", "choice", "xp"),
    [
        ("cleric 17", "Atonement", "A wilful deed", 500),
        ("cleric 17", "Atonement", "An unwitting deed", 0),
        ("cleric 17", "Gate", "Vrock", 1_000),
        ("cleric 17", "Gate", "A portal", 0),
        ("cleric 17", "Miracle", "A mighty request", 5_000),
        ("cleric 17", "Miracle", "Commune", 100),
        ("wizard 17", "Permanency", "See invisibility", 1_000),
        ("wizard 17", "Limited wish", "Commune", 300),
        ("wizard 17", "Limited wish", "Permanency (Greater magic fang)", 1_500),
    ],
)
async def test_a_use_that_costs_experience_takes_it(game, levels, spell, choice, xp):
    await makes(game.player, levels, "10 10 10 20 20 10")
    await game.gm("xp", amount=14_000)
    game.roll_freely()
    await game.player("cast", spell=spell, choice=choice, target="Ilse")
    assert (await game.state())["characters"][0]["xp"] == 150_000 - xp


async def test_a_ray_needs_only_levels_and_the_casting_score(game):
    await game.player.makes(levels="wizard 4", abilities="Int 16")
    await game.gm("npc add", monster="Ogre")
    card = await game.player("cast", spell="Ray of frost", target="Ogre", faces=[10, 2])
    assert "no Dex, so they are taken as having 10" in card and "= 12" in card


async def test_death_throes_are_dealt_once(party):
    await party.gm("npc add", monster="Balor")
    await party.gm.refused("use", character="Balor", what="Death throes", target="Bo")
    party.roll_freely()
    assert "/use Death throes" in await casts(party, "Implosion", level=40, target="Balor", faces=[20, 1])
    await party.gm("use", character="Balor", what="Death throes", target="Bo, Ilse", faces=[1, 20])
    assert (await damage_of(party, "Bo"), await damage_of(party, "Ilse")) == (100, 50)
    await party.gm.refused("use", character="Balor", what="Death throes", target="Bo")
