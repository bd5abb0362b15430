"""Characters, their names, who may change them, and which table a channel plays at."""

import re

import pytest


async def test_the_sheet(game):
    await game.player.makes(levels="Ftr5/Rog2", init=2, skills="Heal +3", defenses="DR 1/-", armor=5, gold="12 gp 5 sp")
    card = await game.player("character show")
    assert "fighter 5 / rogue 2" in card and not card.private
    assert card.fields == {
        "Condition": "🟢 Healthy",
        "Hit points": "30 / 30",
        "Fortitude": "+6",
        "Initiative": "+2",
        "Base attack": "+6",
        "Sneak attack": "1d6",
        "DR": "1",
        "Armor": "+5",
        "Gold": "12 gp 5 sp",
    }


async def test_without_levels_the_card_says_level_1(game):
    assert "this is level 1" in await game.player.makes()


async def test_hit_points_are_needed_except_under_trauma(game):
    assert "max_hp" in await game.player.refused("character create", name="Ana", fort=1)


async def test_gold_is_set_or_changed(hero):
    for typed, purse in [("120", "120 gp"), ("+50", "170 gp"), ("−3 sp", "169 gp 7 sp"), ("none", "not tracked")]:
        await hero.player("character edit", character="Brannoc", gold=typed)
        assert (await hero.sheet())["Gold"] == purse
    assert "only 0 gp" in await hero.player.refused("character edit", character="Brannoc", gold="-1")


@pytest.mark.parametrize(("maximum", "shown"), [(36, "11 / 36"), (10, "1 / 10")])
async def test_a_new_maximum_carries_current_hp_but_drops_nobody(hero, maximum, shown):
    await hero.player("character edit", character="Brannoc", max_hp=maximum)
    assert (await hero.sheet())["Hit points"] == shown


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        ("O’Neil", "o'neil"),
        ("Ärger", "ärger"),
        ("Ärger", "A\u0308RGER"),
        ("Weiß", "WEISS"),
        ("Al–Din  Jr", " al-din jr"),
    ],
)
async def test_a_name_is_found_however_it_is_typed_and_is_unique(game, name, typed):
    await game.player.makes(name)
    assert (await game.player("character show", character=typed)).titles == [" ".join(name.split())]
    assert "already has" in await game.other.refused("character create", name=typed, fort=0, max_hp=1)


async def test_exact_then_unique_prefix_and_never_a_near_miss(game):
    for name in ("Daniel", "Dan", "Goblin 10"):
        await game.player.makes(name)
    for typed, found in [("dan", "Dan"), ("dani", "Daniel"), ('"Dan"', "Dan")]:
        assert (await game.player("character show", character=typed)).titles == [found]
    assert "Daniel or Dan" in await game.gm.refused("damage", target="da", amount="1")
    assert "Did you mean Daniel or Dan" in await game.gm.refused("damage", target="Danial", amount="1")
    await game.gm.refused("damage", target="Goblin 1", amount="1")


@pytest.mark.parametrize(
    ("name", "cause"), [("a, b", "comma"), ("x" * 51, "50"), ("\u200b", "empty"), ("Party", "everyone")]
)
async def test_unusable_names(game, name, cause):
    assert cause in await game.player.refused("character create", name=name, fort=0, max_hp=1)


@pytest.mark.parametrize(
    "name",
    ["@everyone", "[a](b)", "<@123456789012345678>", "https://a.example", "**a** ||b||", "# a", "'; DROP TABLE log--"],
)
async def test_a_name_stays_text(game, name):
    cards = [
        await game.player.makes(name, max_hp=1),
        await game.gm("effect add", target=name, name=name),
        await game.player("craft start", item=name, dc=5),
        await game.gm("combat start", faces=[5]),
        await game.player("party"),
        await game.gm("damage", target=name, amount="9", source=name, faces=[1]),
        await game.gm("graveyard"),
        await game.gm("log"),
        await game.gm("undo"),
        await game.player.refused("character create", name=name, fort=0, max_hp=1),
    ]
    for card in cards:
        assert name in card.text or "**" in name
        unescaped = re.sub(r"\\.", "·", card.raw)
        assert not re.search(r"@everyone|\[a]|<@1234|://|\*\*a|\|\||(?<!\S)# a", unescaped), card.raw
        assert not card.message.message.mention_everyone


async def test_sixty_characters_fit_the_party_and_autocomplete(game):
    await game.gm("gm table", hide_npc_stats=False)
    await game.gm("npc add", monster="goblin", count=60)
    card = await game.player("party")
    assert all(f"Goblin {number} " in card for number in range(1, 61))
    assert len(await game.gm.suggestions("damage", "target")) == 25
    assert list(await game.gm.suggestions("character show", "character", "n 60")) == ["Goblin 60"]
    assert list(await game.gm.suggestions("damage", "target", "Goblin 1,goblin 59")) == ["Goblin 1, Goblin 59"]


async def test_a_table_holds_200(game):
    await game.gm("npc add", monster="goblin", count=200)
    assert "200" in await game.player.refused("character create", name="Ana", fort=0, max_hp=1)


async def test_the_active_character_never_changes_silently(hero):
    await hero.player.makes("Owl")
    assert (await hero.player("character show")).titles == ["Brannoc"]
    assert "Owl is now their player's active character" in await hero.player("character delete", character="Brannoc")
    assert (await hero.player("character show")).titles == ["Owl"]


async def test_the_away_are_left_out_of_the_party_and_of_fights(hero):
    await hero.other.makes("Ilse")
    await hero.other("character edit", character="Ilse", away=True)
    assert "Ilse" not in await hero.gm("damage", target="party", amount="1")
    assert "Ilse" not in await hero.gm("combat start", faces=[5])


async def test_who_may_change_whom(hero):
    await hero.other.makes("Ilse")
    await hero.gm.makes("Thug", npc=True)
    await hero.other("heal", target="Brannoc", amount="1")
    await hero.other("damage", target="Thug", amount="1")
    assert "Allow" in (await hero.other("damage", target="Brannoc", amount="1")).buttons
    for command in ("character delete", "character use", "strain"):
        assert "not yours" in await hero.other.refused(command, character="Brannoc")
    await hero.other.refused("character edit", character="Brannoc", fort=0)
    await hero.other.refused("character edit", character="Ilse", owner=hero.player.actor)
    await hero.other.refused("character create", name="Rat", fort=0, max_hp=1, npc=True)
    await hero.stranger.refused("heal", target="Brannoc", amount="1")
    await hero.stranger.refused("damage", target="Thug", amount="1")
    assert list(await hero.other.suggestions("character edit", "character")) == ["Ilse"]


async def test_a_gm_hands_a_character_over(hero):
    await hero.gm("character edit", character="Brannoc", owner=hero.other.actor)
    assert (await hero.other("character show")).titles == ["Brannoc"]
    await hero.player.refused("character edit", character="Brannoc", fort=0)


GM_ONLY = {
    "gm injury": {"dc_relief": 5},
    "gm trauma": {"stamina": True},
    "gm craft": {"free_time": True},
    "gm table": {"hide_npc_stats": False},
    "gm override": {"character": "Brannoc", "hp": 30},
    "gm unlink": {},
    "gm export": {},
    "gm restore": {"file": ("table.json", b"{}")},
    "gm wipe": {},
    "npc add": {"monster": "Goblin"},
    "npc paste": {},
    "npc clear": {},
    "combat start": {},
    "combat end": {},
    "downtime": {"days": 1},
}


async def test_gm_commands_refuse_a_player(hero):
    people = {"gm appoint": {"who": hero.player.actor}, "gm dismiss": {"who": hero.gm.actor}}
    for command, options in (GM_ONLY | people | {"gm link": {"channel": hero.channel}}).items():
        assert "Only a GM" in await hero.player.refused(command, **options), command


async def test_manage_server_makes_a_gm(game):
    assert "Downtime" in await game.member("Admin", manage_guild=True)("downtime", days=1)


async def test_a_member_or_a_role_is_appointed_for_one_table(game):
    role = game.guild.create_role("Referees")
    referee = game.member("Referee", roles=[role])
    for who, member in ((game.other.actor, game.other), (role, referee)):
        await game.gm("gm appoint", who=who)
        await member("downtime", days=1)
        elsewhere = game.guild.create_text_channel("elsewhere")
        assert "Only a GM" in await member.refused("downtime", days=1, at=elsewhere)
        await game.gm("undo")
        await member("downtime", days=1)
        await game.gm("gm dismiss", who=who)
        assert "Only a GM" in await member.refused("downtime", days=1)


async def test_a_character_is_in_the_channels_threads_and_nowhere_else(hero):
    assert "Brannoc" in await hero.player("party", at=await hero.thread_in(hero.channel))
    elsewhere = hero.guild.create_text_channel("elsewhere")
    for place in (elsewhere, await hero.thread_in(elsewhere)):
        assert "Nobody is here" in await hero.player("party", at=place)


async def test_each_forum_post_is_its_own_table(game):
    forum = game.guild.create_forum_channel("games")
    first, second = await game.thread_in(forum), await game.thread_in(forum)
    await game.player.makes(at=first)
    assert "Brannoc" in await game.player("party", at=first)
    assert "Nobody is here" in await game.player("party", at=second)


async def test_a_suggestion_resembles_what_was_typed_and_is_never_hidden(game):
    await game.player.makes("Ana")
    await game.other.makes("Bo")
    await game.gm("npc add", monster="Goblin", count=2)
    await game.gm("npc add", monster="Ogre", hidden=True)
    for typed in ("Ogre", "Ogr", "Orge", "Troll", "Kobold", "Banshee", "Orc 1"):
        assert "Did you mean" not in await game.player.refused("damage", target=typed, amount="3"), typed
    for typed, meant in (("Anna", "Ana"), ("Boo", "Bo"), ("gobiln", "Goblin 1 or Goblin 2")):
        assert f"Did you mean {meant}?" in await game.player.refused("damage", target=typed, amount="3")


async def test_a_name_that_the_dead_hold_says_how_to_free_it(game):
    await game.player.makes("Ana")
    await game.other.makes("Bo")
    await game.gm("npc add", monster="Ogre", hidden=True)
    for name in ("Ana", "Ogre"):
        await game.gm("gm override", character=name, condition="dead")
    for refusal in (
        await game.player.refused("character create", name="ana", fort=1, max_hp=5),
        await game.gm.refused("character create", name="Ana", fort=1, max_hp=5, npc=True),
        await game.other.refused("character edit", character="Bo", name="Ana"),
    ):
        assert "Ana, who is dead" in refusal and "/character delete" in refusal
    await game.player("character delete", character="Ana")
    await game.player.makes("Ana")
    assert "Ana" in await game.player("graveyard")
    assert "dead" not in await game.stranger.makes("Ogre")


async def test_strain_finds_whichever_of_theirs_is_disabled(game):
    await game.gm("gm injury", system="standard")
    for name in ("Ana", "Bo", "Cy"):
        await game.player.makes(name, max_hp=5)
    assert "Ana is healthy" in await game.player.refused("strain")
    await game.gm("damage", target="Bo, Cy", amount="5")
    assert "Bo and Cy are each disabled" in await game.player.refused("strain")
    assert "no active character" in await game.other.refused("strain")
    await game.gm("heal", target="Cy", amount="1")
    await game.player("strain")
    assert (await game.sheet("Bo"))["Hit points"] == "-1 / 5"


async def test_work_finds_whichever_of_theirs_has_a_job(game):
    await game.player.makes("Ana")
    await game.player.makes("Bo")
    await game.gm("downtime", days=3)
    await game.player("craft start", item="longsword", character="Bo", bonus=5, take_ten=True)
    assert "Bo finishes Longsword" in await game.player("craft work", days=3)
