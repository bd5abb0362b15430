"""A level's menus say enough to choose by, with no book at hand."""


def described(card, prompt):
    [menu] = [each for each in card.menus if each["placeholder"].startswith(prompt)]
    return {each["label"]: each.get("description") for each in menu["options"]}


async def test_the_feats_on_offer_are_described_and_within_reach(game):
    await game.player(
        "character build", name="Ana", levels="rogue 5", abilities="10 16 12 12 10 10", feats="Point Blank Shot"
    )
    card = await game.player("character level", faces=[3], **{"class": "rogue"})
    feats = described(card, "Take a feat")
    assert all(feats.values()) and feats["Iron Will"] == "+2 Will"
    assert {"Dodge", "Rapid Shot", "Two-Weapon Fighting"} <= feats.keys()
    # They need Str 13, Int 13, Dodge and a caster level.
    assert not {"Power Attack", "Cleave", "Combat Expertise", "Mobility", "Brew Potion"} & feats.keys()


async def test_a_spell_on_offer_says_what_it_would_do_at_their_level(game):
    await game.player.press(await game.player("character build", name="Ana", levels="sorcerer 6"), "Make Ana")
    card = await game.player("character level", faces=[3], **{"class": "sorcerer"})
    spells = described(card, "Learn 1 spell of level 3")
    assert all(spells.values()) and "7d6 electricity" in spells["Lightning bolt"]
    assert spells["Heroism"].startswith("For 70 minutes: +2 morale") and "fire" in spells["Protection from energy"]
    assert "/spell learn" not in card.embeds[0].description


async def test_a_wizards_new_spells_stay_on_offer_until_they_are_chosen(game):
    await game.player.press(await game.player("character build", name="Ana", levels="wizard 3"), "Make Ana")
    card = await game.player.choose(
        await game.player("character level", faces=[3], **{"class": "wizard"}), "Con 14 → 15"
    )
    card = await game.player.choose(card, "Web", "Blur")
    assert "Web" in card and not any(each["placeholder"].startswith("Learn") for each in card.menus)
