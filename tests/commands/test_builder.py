"""The guided builder, through its forms, menus and buttons."""

import pytest

from bot.views.character.builder_ids import Make, OpenBuilder


async def begin(member, name="Bruna", **options):
    return await member.fill_in(await member.actor.slash(member.game.channel, "character build", **options), name=name)


async def form(member, card, label):
    return await member.actor.click(card.message, custom_id=card.buttons[label])


def boxes(shown):
    return {each["component"]["custom_id"]: each["component"].get("value") or "" for each in shown.modal["components"]}


async def change(member, card, label, **typed):
    shown = await form(member, card, label)
    return await member.fill_in(shown, **boxes(shown) | typed)


async def test_a_form_and_four_presses_make_a_character_who_can_fight(game):
    await game.gm.makes("Dummy", ac="10")
    before = game.rows()
    card = await begin(game.player)
    assert card.private and list(card.buttons) == ["Details"]
    assert [len(menu["options"]) for menu in card.menus] == [11, 20, 7]
    assert all(option["description"] for menu in card.menus for option in menu["options"])
    for label in ("Fighter", "Level 2", "Dwarf"):
        card = await game.player.choose(card, label)
        assert card.private
    assert card.fields["Scores"] == "Str 15, Dex 13, Con 16, Int 10, Wis 12, Cha 6"
    assert game.rows() == before

    made = await game.player.press(card, "Make Bruna")
    assert not made.private and made.titles == ["Bruna"]
    assert made.fields["Hit points"] == "22 / 22"  # 10 + 6, and 3 twice.
    assert made.result.response.embeds[0].title == "Bruna is made" and not made.result.response.components
    for label in made.buttons:
        assert not (await game.player.press(made, label)).refused
    assert "hit" in (await game.gm("attack", character="Bruna", target="Dummy", faces=[10, 1])).text.lower()


async def test_changes_survive_other_choices_and_a_restart(game):
    name = "*Bo* @all_\\ a.bc"
    card = await game.player.choose(await begin(game.player, name), "Sorcerer")
    card = await change(
        game.player, await game.player.press(card, "Show all"), "Gear", gear="+1 dagger,\r\n_lucky_ `hat`\n"
    )
    card = await change(game.player, card, "Spells", spells="SLEEP\ngrease")
    card = await change(game.player, card, "Details", alignment="ce")
    await game.restart()
    card = await game.player.choose(card, "Level 2")
    assert card.fields["Alignment ✏️"] == "chaotic evil" and "11 hp" in card
    await game.player.press(card, f"Make {name}")
    [made] = (await game.state())["characters"]
    assert (made["name"], made["alignment"]) == (name, "CE")
    assert [each["item"] for each in made["items"]] == ["+1 dagger", "_lucky_ `hat`"]
    assert made["magic"]["known"] == [["sorcerer", "Sleep"], ["sorcerer", "Grease"]]


@pytest.mark.parametrize(
    ("label", "box", "typed", "reason"),
    [
        ("Feats", "feats", "Iron Will, Power Atack", "Did you mean Power Attack"),
        ("Scores", "scores", "Str 18", "all six"),
        ("Spellbook", "spells", "cure light wounds", "not on the wizard list"),
        ("School", "options", "evoker) / rogue 2 (", "no brackets"),
        ("Details", "hit_points", "lots", "whole number"),
        ("Details", "name", "A, B", "comma"),
    ],
)
async def test_a_bad_change_loses_neither_the_card_nor_what_was_typed(game, label, box, typed, reason):
    card = await game.player("character build", name="Ana", levels="wizard 3", skills="Spellcraft 6")
    after = await change(game.player, card, label, **{box: typed})
    assert after.private and reason in after.embeds[-1].description
    assert after.embeds[0].to_dict() == card.embeds[0].to_dict() and after.buttons == card.buttons
    assert boxes(await form(game.player, after, label))[box] == typed


async def test_an_emptied_box_and_a_new_class_go_back_to_the_proposal(game):
    card = await game.player("character build", name="Ana", levels="cleric 3 (Fire, War)", feats="Dodge")
    assert card.fields["Domains ✏️"] == "fire, war"
    card = await change(game.player, await game.player.choose(card, "Ranger"), "Feats", feats="")
    assert card.fields["Foes and style"] == "undead, archery" and "Point Blank Shot" in card.fields["Feats"]
    assert "✏️" not in card


async def test_scores_alone_open_a_card_that_asks_for_the_rest(game):
    assert "all six" in await game.player.refused("character build", abilities="Str 18")
    card = await game.player.choose(await game.player("character build", abilities="18 10 10 10 10 10"), "Monk")
    assert not any(label.startswith("Make") for label in card.buttons)
    card = await change(game.player, card, "Name them", name="Ana")
    assert "Str 18" in await game.player.press(card, "Make Ana")


async def test_a_name_in_use_is_said_at_once(game):
    await game.other.makes("Bruna")
    card = await begin(game.player, "bruna")
    assert "already has Bruna" in card and "Name them" in card.buttons


async def test_a_double_press_makes_one_character(game):
    card = await game.player.choose(await begin(game.player), "Rogue")
    # The second press was sent before the first one's answer closed the card.
    await game.player.press(card, "Make Bruna")
    again = await game.posted({"Make": card.buttons["Make Bruna"]})
    await again.message.edit(embeds=card.embeds)
    assert "Bruna is at this table already" in await game.player.press(again, "Make")
    assert len((await game.state())["characters"]) == 1


async def test_nobody_else_can_use_it(game):
    card = await game.posted({"Make": str(Make(game.player.id, class_name="bard"))})
    assert "someone else's" in await game.other.press(card, "Make")
    assert "closed" in await game.player.press(card, "Make")


async def test_any_card_can_open_it_and_is_left_as_it_was(game):
    card = await game.posted({"Build": str(OpenBuilder())})
    opened = await game.player.fill_in(await form(game.player, card, "Build"), name="Ana")
    assert opened.private and opened.titles == ["Building Ana"] and opened.message.id != card.message.id


async def test_only_a_gm_builds_an_npc_or_for_another(game):
    await game.gm("gm appoint", who=game.gm.actor)
    await game.player.refused("character build", npc=True)
    made = await game.gm.press(await begin(game.gm, "Spy", npc=True, levels="rogue 5"), "Make Spy")
    assert made.private and "NPC" in made
    made = await game.gm.press(await begin(game.gm, owner=game.player.actor, levels="bard"), "Make Bruna")
    assert f"played by <@{game.player.id}>" in made


async def test_the_largest_cards_fit(game):
    card = await game.player("character build", name="*" * 50, levels="wizard 20")
    card = await game.player.press(card, "Show all")
    for label in ("Sorcerer", "Fighter", "Wizard"):
        card = await game.player.choose(card, label)
        assert "🚫" not in card
    long = await change(game.player, card, "Gear", gear=", ".join(f"keepsake number {n}x" for n in range(60)))
    assert "too long" in long and long.embeds[0].to_dict() == card.embeds[0].to_dict()


async def test_the_sheet_shows_what_is_left_of_each_daily_use(game):
    card = await game.player("character build", name="Ana", levels="paladin 5", gear="longsword")
    made = await game.player.press(card, "Make Ana")
    # Cha 14: 5 x 2 hp, and 3 + 2 turnings.
    assert made.fields["Daily uses"] == "Smite evil 2/day, Lay on hands 10 hp/day, Turn undead 5/day"
    assert "Unarmed" not in made.fields["Attacks"] and "Unarmed strike" in made.options
    await game.gm("damage", target="Ana", amount="4")
    await game.player("use", what="Lay on hands", target="Ana")
    assert "Smite evil 2/day, Lay on hands 6 of 10 hp left" in (await game.sheet("Ana"))["Daily uses"]


async def test_a_proposal_is_brief_until_all_of_it_is_asked_for_and_then_stays_whole(game):
    brief = await game.player("character build", name="Ana", levels="wizard 5")
    assert list(brief.fields) == ["Scores"] and list(brief.buttons) == ["Make Ana", "Show all", "Details"]
    brief = await change(game.player, brief, "Details", name="Bea")
    assert list(brief.buttons) == ["Make Bea", "Show all", "Details"]
    whole = await game.player.choose(await game.player.press(brief, "Show all"), "Dwarf")
    assert {"Skills", "Feats", "Gear", "Spellbook"} <= whole.fields.keys() & whole.buttons.keys()
