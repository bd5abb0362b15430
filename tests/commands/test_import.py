"""Characters from files and pastes. Orla's figures are listed in tests/support/sheets.py."""

import re

import pytest

from bot.app.tables import Caller
from bot.core.refusal import Refusal
from bot.rules.character.record import Record
from cogs.character.unfinished import MOST, HeldImports, Unfinished
from tests.support import sheets
from tests.support.moves import open_form
from tests.support.sheets import mythweavers


def attached(content):
    return {"file": ("sheet.bin", content)}


async def pasted(member, text, **options):
    form = await member.actor.slash(member.game.channel, "character paste", **options)
    return await member.fill_in(form, sheet=text, name=options.get("name", ""))


async def test_import_attack_be_hurt_and_level_up(game):
    player = game.player
    card = await player("character import", **attached(mythweavers()))
    assert card.private and "Hit points: 42" in card and "Gold: 120 gp 5 sp" in card
    assert card.fields["Attacks"] == "\\+1 Longsword +10 melee (1d8+6/19–20)" and "Skipped" not in card.fields
    await game.gm("npc add", monster="ogre")
    assert "hits Ogre for 10" in await player("attack", target="Ogre", faces=[10, 4])
    await game.gm("damage", target="Orla", amount="12")
    await game.gm("effect add", target="Orla", name="Ward", modifiers="+1 Fort")
    await player("weapon add", line="Dagger +8 (1d4+3)")

    higher = mythweavers(Level="6", HP="50", Fort="8", Weapon1AB="+11/+6", Skill02Mod="7", Will="")
    card = await player("character import", **attached(higher))
    for change in ("fighter 5 → fighter 6", "42 → 50", "+7 → +8", "weaponsmithing +6 → weaponsmithing +7", "→ +11/+6"):
        assert change in card
    assert "Will: `/character edit will:`" in card and "Kept with their old figures: Dagger" in card
    sheet = await game.sheet("Orla")
    assert (sheet["Hit points"], sheet["Will"], sheet["Gold"]) == ("40 / 50", "+2", "120 gp 5 sp")
    assert "Ward" in sheet["Effects"]
    log = await player("log", character="Orla")
    assert log.text.count("sheet is read from Myth-Weavers JSON") == 2 and "max_hp: 50" in log
    await player("undo")
    assert (await game.sheet("Orla"))["Hit points"] == "32 / 42"


async def test_the_card_names_each_gap_with_its_command(game):
    card = await pasted(game.player, "Tam\nHP 9, Fort +2, Ref 1+1\nAC 14\nAttack: Axe +2 (1d8+Str)", name="Tammas")
    assert card.private and card.titles == ["📥 Tammas comes to the table"]
    for gap in (
        "Initiative (+0): `/character edit init:`",
        "Touch AC, Flat-footed AC",
        "Will: `/character edit will:`",
    ):
        assert gap in card.fields["Not in the file"]
    assert re.search(r"Reflex: .*edit ref:.*\n.*/weapon add.*\n.*Axe", card.fields["Skipped"])


async def test_a_form_asks_for_hit_points_and_fortitude(game):
    player, before = game.player, game.rows()
    card = await player("character import", **attached(mythweavers(HP="47/42", Fort="")))
    assert card.private and "47/42" in card and game.rows() == before
    [label] = card.buttons
    assert (await player.fill_in(await open_form(player, card, label), max_hp="lots", fort="7")).refused
    assert "Skipped" not in (await player.fill_in(await open_form(player, card, label), max_hp="42", fort="+7")).fields
    sheet = await game.sheet("Orla")
    assert (sheet["Hit points"], sheet["Fortitude"], sheet["Reflex"]) == ("42 / 42", "+7", "+3")
    assert "Import it again" in await player.press(card, *card.buttons)


@pytest.mark.parametrize("wait", [lambda game: game.restart(), lambda game: game.env.advance_time(16 * 60)])
async def test_an_unfinished_import_is_forgotten(game, wait):
    card = await pasted(game.player, sheets.LABELLED.replace("Max HP: 42", ""))
    await wait(game)
    assert "Import it again" in await game.player.press(await game.posted(card.buttons), "Enter Hit points")


def test_the_oldest_unfinished_import_makes_room():
    shelf, callers = HeldImports(), [Caller(None, user, frozenset(), False, 1, 0) for user in range(MOST + 1)]
    for caller in callers:
        shelf.put(caller.user, Unfinished(Record(source="text"), (), None, npc=False, stamp=1, time=0))
    assert shelf.get(callers[1], 1)
    with pytest.raises(Refusal):
        shelf.get(callers[0], 1)


async def test_trauma_needs_no_hit_points(trauma):
    assert "comes to the table" in await trauma.player("character import", **attached(mythweavers(HP="")))


async def test_who_may_import_for_whom(game):
    file = attached(mythweavers())
    for options in ({"npc": True}, {"owner": game.other.actor}):
        assert "Only a GM" in await game.player.refused("character import", **file, **options)
        assert "Only a GM" in await game.player.refused("character paste", **options)
    await pasted(game.gm, sheets.STAT_BLOCK, owner=game.player.actor)
    for member, options in ((game.other, {}), (game.gm, {}), (game.gm, {"npc": True})):
        assert "already has Orla" in await member.refused("character import", **file, **options)
    assert "is updated" in await game.player("character import", **file)
    assert "is updated" in await game.gm("character import", **file, owner=game.player.actor)
    await game.player.refused("character import", **attached(b"{}"))


async def test_an_imported_npc_keeps_its_numbers_secret(game):
    figures = {"HP": "7777", "Fort": "61", "Weapon1AB": "74", "Skill02Mod": "66", "__txt_Cash": "7500"}
    changed = {"HP": "7778", "Fort": "62", "Weapon1AB": "75", "Skill02Mod": "67"}
    for boxes in (figures, changed):
        card = await game.gm("character import", **attached(mythweavers(**boxes)), npc=True)
        assert card.private and boxes["HP"] in card
    seen = [await game.player("log"), await game.player("character show", character="Orla"), await game.gm("undo")]
    seen.append(await game.player.refused("character import", **attached(mythweavers())))
    for card in seen:
        assert "Orla" in card and not re.search(r"(?<![\d:])(7,?\d\d\d|[67]\d)(?!\d)|DR|fighter", card.text), card.text


async def test_a_hidden_namesake_is_not_given_away(game):
    await game.gm("npc add", monster="ogre", name="Orla", hidden=True)
    card = await game.player("character import", **attached(mythweavers()))
    assert "comes to the table" in card and not re.search(r"Orla \d", card.text)


async def test_the_fullest_update_fits_and_stays_text(game):
    def armed(word):
        boxes = {f"Skill{n:02}": f"Craft ({word} {'abcdefghij'[n // 10]}{'klmnopqrst'[n % 10]})" for n in range(1, 60)}
        boxes |= {f"Skill{n:02}Mod": "9" if n % 9 else "*_" * 40 for n in range(1, 60)}
        for n in range(1, 21):
            boxes |= {f"Weapon{n}": f"@everyone {word} {'_' * n}axe", f"Weapon{n}AB": "+20/+15/+10/+5"}
            boxes[f"Weapon{n}Damage"] = "1d8 plus 1d6 fire plus 1d6 cold plus improved grab plus a long and nasty curse"
        return attached(mythweavers(**boxes))

    await game.player("character import", **armed("old"))
    card = await game.player("character import", **armed("new"))
    assert "@everyone" not in card.raw and "Skipped" in card.fields


async def test_a_sheet_with_a_dead_characters_name_says_how_to_reuse_it(game):
    await pasted(game.player, sheets.STAT_BLOCK, name="Ana")
    await game.gm("gm override", character="Ana", condition="dead")
    refusal = await game.other.refused("character import", **attached(mythweavers()), name="Ana")
    assert "Ana, who is dead" in refusal and "/character delete" in refusal
    updated = await pasted(game.player, sheets.STAT_BLOCK, name="Ana")
    assert "still dead" in updated and "/character delete" in updated


async def test_a_name_that_differs_by_a_level_is_asked_about(game):
    player = game.player
    await player("character import", **attached(mythweavers(Name="Orla L5", Feat1="Cleave", Feat2="Shock Trooper")))
    await game.gm("damage", target="Orla L5", amount="12")
    before = game.rows()
    card = await player("character import", **attached(mythweavers(Name="Orla L6", Level="6", HP="50")))
    assert card.private and "the same as Orla L5" in card and game.rows() == before
    assert "Orla L6 is updated" in await player.press(card, "Same character")
    assert (await game.sheet("Orla L6"))["Hit points"] == "40 / 50"

    card = await player("character import", **attached(mythweavers(Name="Orla (level 7)", Feat1="Shock Trooper")))
    card = await player.press(card, "Someone new")
    assert "comes to the table" in card and "plain names" in card and "Shock Trooper" in card.fields["Notes"]
    assert "comes to the table" in await game.other("character import", **attached(mythweavers(Name="Orla L8")))


async def test_a_skill_of_another_book_is_kept_as_its_total(game):
    sheet = "Name: Pim\nRogue 2\nhp 11\nFort +2, Ref +8, Will +1\nSkills: Hide +13, Iaijutsu Focus +5, Diplomancy +4"
    card = await pasted(game.player, sheet)
    assert "no score or level moves: Iaijutsu Focus" in card and "Diplomancy" in card.fields["Skipped"]
    assert "10 + 5 = 15" in await game.player("check", what="iaijutsu focus", faces=[10])
    await game.gm("effect add", target="Pim", name="Shaken")
    await game.player("character edit", character="Pim", skills="Other (Iaijutsu Focus) +9")
    await pasted(game.player, sheet)
    assert "= 17" in await game.player("check", what="Iaijutsu Focus", faces=[10])
    assert "total" in await game.player.refused("character edit", character="Pim", skills="Other (Psicraft) 4")


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("+8 greataxe, 1d12+6 damage, (20)x3 crits", "+8 melee (1d12+6/×3)"),
        ("Club +1 to hit, 1d4 damage, 19-20/x2 crit", "+1 melee (1d4/19–20)"),
        ("Club +4, 1d6 damage, (18-20) x4 critical", "+4 melee (1d6/18–20/×4)"),
    ],
)
async def test_criticals_and_hit_points_in_longhand(game, line, shown):
    card = await pasted(game.player, f"Name: Ul\nBarbarian 3\nHD: 3d12+6 (33 hit points)\nFort +6\nAttack: {line}")
    assert shown in card and "Hit points: 33" in card


async def test_json_that_was_edited_or_copied_by_hand(game):
    whole = mythweavers().strip()
    assert "comma after the last" in await game.player.refused("character import", **attached(whole[:-1] + b",}"))
    assert "has a comment" in await game.player.refused("character import", **attached(b"// Orla\n" + whole))
    assert "Hit points: 42" in await game.player("character import", **attached(b"```json\n" + whole + b"\n```\n"))
