"""A turn by presses. Each test counts them from the turn card, against the most that the design allows."""

import pytest

from tests.support.harness import Card

BLURPLE_OR_GREEN = (1, 3)


class Thumb:
    """Presses and chooses by the start of a label, and counts."""

    def __init__(self, member, card):
        self.member, self.card, self.count = member, card, 0

    async def press(self, label):
        whole = next(each for each in self.card.buttons if each.startswith(label))
        self.card, self.count = await self.member.press(self.card, whole), self.count + 1
        return self.card

    async def choose(self, *labels):
        whole = [next((each for each in self.card.options if each.startswith(label)), None) for label in labels]
        assert all(whole), list(self.card.options)
        self.card, self.count = await self.member.choose(self.card, *whole), self.count + 1
        return self.card

    async def commit(self):
        """The public card. The panel that is left becomes `card`."""
        buttons = [each for row in self.card.message.components for each in row["components"] if "label" in each]
        [label] = [each["label"] for each in buttons if each["style"] in BLURPLE_OR_GREEN]
        result = await self.press(label)
        assert len(result.result.followups) == 1 and not result.private, result.text
        self.card = Card(result.result, result.result.response)
        return result


async def build(game, name, levels):
    await Thumb(game.player, await game.player("character build", name=name, levels=levels)).press("Make")


async def a_turn(game, levels, *foes, name="Ana", **edits):
    """The turn card of the player's new character, against two ogres unless others are named."""
    game.roll_freely()
    await build(game, name, levels)
    if edits:
        await game.player("character edit", character=name, **edits)
    for foe in foes or ({"monster": "Stone Giant", "name": "Ogre", "count": 2},):
        await game.gm("npc add", **foe)
    await game.gm("combat start", together=True)
    await game.gm("combat join", character=name, initiative=40)
    return await turn_of(game, name)


async def turn_of(game, name):
    for _ in range(6):
        card = await game.gm("combat show")
        if name in card.titles[0]:
            return card
        await game.gm("combat next")
    raise AssertionError(card.text)


async def test_an_attack_takes_three_presses_and_the_same_again_two(game):
    turn = await a_turn(game, "fighter 6")
    assert list(turn.buttons) == ["Attack", "Use", "Check", "Next turn"]
    thumb, before = Thumb(game.player, turn), game.rows()
    assert (await thumb.press("Attack")).private
    assert "Full attack on Ogre 2: " in await thumb.choose("Ogre 2 · healthy")
    assert game.rows() == before
    result = await thumb.commit()
    assert thumb.count == 3 and "Ogre 2" in result and "Ogre 1" not in result.lead
    assert (await thumb.press("Next turn")).lead.startswith("▶️")

    thumb = Thumb(game.player, await turn_of(game, "Ana"))
    await thumb.press("Attack")
    assert "Ogre 2" in await thumb.commit() and thumb.count == 2


async def test_tactics_take_one_choice_each_and_power_attack_is_remembered(game):
    turn = await a_turn(game, "fighter 6", feats="Power Attack")
    thumb = Thumb(game.player, turn)
    await thumb.press("Attack")
    await thumb.choose("Ogre 1")
    await thumb.choose("Power Attack 3")
    panel = await thumb.choose("Charge", "Flanking")
    assert "\nAttack on Ogre 1: " in panel and "Power Attack 3, charge, flanking." in panel
    result = await thumb.commit()
    assert thumb.count == 5 and all(each in result for each in ("Power Attack", "Charge", "lanking"))

    panel = await thumb.press("Attack")
    assert "Full attack on Ogre 1" in panel and panel.text.endswith("Power Attack 3.")
    assert "Power Attack" not in await thumb.choose("No Power Attack")
    assert "do not go together" in await thumb.choose("Charge", "Fight defensively")
    assert list(thumb.card.buttons) == ["Back"]
    assert "Full attack on Ogre 1" in await thumb.choose("No tactics")


async def test_a_rapid_shot_makes_a_full_attack_and_is_proposed_again(game):
    thumb = Thumb(game.player, await a_turn(game, "fighter 2", feats="Point Blank Shot, Rapid Shot"))
    await game.player("weapon add", line="Elven bow +4 ranged (1d4)")
    await thumb.press("Attack")
    await thumb.choose("Elven bow +4")
    await thumb.choose("Ogre 1")
    await thumb.choose("Rapid Shot", "Point blank")
    await thumb.commit()
    assert (await thumb.press("Attack")).text.endswith("Full attack on Ogre 1: Elven bow +4, rapid shot.")


async def test_a_spell_for_one_weapon_asks_which_and_a_breath_has_its_own_button(game):
    thumb = Thumb(game.player, await a_turn(game, "cleric 1", {"monster": "Hell Hound"}))
    await game.player("weapon add", line="Pike +1 (1d8)")
    await thumb.press("Cast")
    assert "Choose the weapon" in await thumb.choose("Magic weapon")
    assert "Cast Magic weapon (Pike) on Ana" in await thumb.choose("Pike")
    assert "Pike" in await thumb.commit()

    thumb = Thumb(game.gm, await turn_of(game, "Hell"))
    await thumb.press("Attack")
    await thumb.press("Breath")
    await thumb.choose("Ana")
    assert "Reflex" in await thumb.commit() and not any(each.startswith("Breath") for each in thumb.card.buttons)


async def test_a_spell_takes_four_presses(game):
    thumb = Thumb(game.player, await a_turn(game, "sorcerer 4"))
    await thumb.press("Cast")
    await thumb.choose("Magic missile · 1st · ")
    assert "Cast Magic missile on Ogre 1 and Ogre 2: a 1st-level slot." in await thumb.choose("Ogre 1", "Ogre 2")
    assert [o["label"][:13] for o in thumb.card.menus[0]["options"] if o.get("default")] == ["Magic missile"]
    result = await thumb.commit()
    assert thumb.count == 4 and "Ogre 1" in result and "Ogre 2" in result


async def test_a_cleric_casts_in_five_turns_in_four_and_drinks_or_checks_in_three(game):
    turn = await a_turn(game, "cleric 7", {"monster": "Ghoul"}, feats="Extend Spell")
    thumb = Thumb(game.player, turn)
    await thumb.press("Cast")
    await thumb.choose("Level 1: B")
    await thumb.choose("Bane")
    await thumb.choose("Ghoul")
    assert "Bane" in await thumb.commit() and thumb.count == 5

    await game.player("item add", item="Potion of barkskin +2")
    for most, tab, *choices in (
        (3, "Use", "Potion of barkskin"),
        (3, "Check", "Spot"),
        (4, "Use", "Turn undead", "Ghoul"),
    ):
        thumb = Thumb(game.player, turn)
        await thumb.press(tab)
        for each in choices:
            await thumb.choose(each)
        assert choices[0] in await thumb.commit() and thumb.count == most

    await thumb.press("Cast")
    await thumb.choose([each for each in thumb.card.options if each.startswith("Level 2")][-1])
    assert "needs a choice" in await thumb.choose("Resist energy")
    await thumb.choose("Fire")
    assert "Cast Extended resist energy (fire) on Ana: a 3rd-level slot." in await thumb.choose("Extend")
    assert "Metamagic: extended" in await thumb.commit()


async def test_a_higher_slot_is_offered_once_a_level_is_spent(game):
    await a_turn(game, "sorcerer 4")
    while "no 1st-level slot" not in await game.player.tries("cast", spell="Magic missile", target="Ogre 1"):
        pass
    thumb = Thumb(game.player, await game.player("play"))
    await thumb.press("Cast")
    await thumb.choose("Magic missile · 1st · takes a 2nd-level slot")
    await thumb.choose("Ogre 1")
    assert "2nd" in await thumb.commit()


async def test_a_band_makes_its_full_attack_in_three_and_its_card_tells_nothing_of_it(game):
    await a_turn(game, "fighter 20", {"monster": "Goblin", "count": 3})
    turn = await turn_of(game, "Goblin")
    assert list(turn.buttons) == ["Attack", "Cast", "Use", "Check", "Next turn"]
    assert "Goblin 1 has no spells" in await game.gm.press(turn, "Cast")
    thumb = Thumb(game.gm, turn)
    assert "on Ana, by Goblin 1, Goblin 2 and Goblin 3" in await thumb.press("Attack")
    await thumb.choose("Goblin 2", "Goblin 3")
    result = await thumb.commit()
    assert thumb.count == 3 and "Goblin 3" in result and "Goblin 1" not in result
    assert "Attack on Ana: " in await thumb.press("Attack")
    assert thumb.card.titles == ["⚔️ Goblin 1"]


async def test_a_hidden_turn_is_played_from_its_card_and_players_see_no_trace_before(game):
    await a_turn(game, "fighter 20")
    await game.gm("npc add", monster="Bugbear", hidden=True)
    await game.gm("combat join", character="Bugbear", initiative=39)
    panel = await game.player.press(await game.player("play"), "Attack")
    assert "Bugbear" not in str(panel.message.components) + panel.text
    assert [o.get("description") for o in panel.menus[1]["options"]] == [None, None]
    cue = await game.gm("combat next")
    thumb = Thumb(game.gm, cue)
    assert cue.private and "on Ana" in await thumb.press("Attack")
    assert "Bugbear" in await thumb.commit() and "Next turn" in thumb.card.buttons


async def test_what_the_moment_calls_for_has_a_button(game):
    turn = await a_turn(game, "fighter 2")
    assert "Stand up" not in (await game.player.press(turn, "Attack")).buttons
    await game.gm("effect add", name="Prone", target="Ana")
    thumb = Thumb(game.player, turn)
    await thumb.press("Attack")
    await thumb.press("Stand up")
    await thumb.commit()
    assert "Stand up" not in thumb.card.buttons

    await game.gm("cast", spell="Hold person", character="Ogre 1", target="Ana", caster_level=9, dc=99)
    thumb = Thumb(game.player, await game.player("play"))
    assert not {"Attack", "Cast"} & thumb.card.buttons.keys()
    await thumb.press(next(iter(thumb.card.buttons)))
    assert "against Hold person" in await thumb.commit()


@pytest.mark.parametrize("meanwhile", ["a first press", "a command", "the next turn", "a restart and a first press"])
async def test_a_panel_acts_once(game, meanwhile):
    thumb = Thumb(game.player, await a_turn(game, "fighter 6"))
    await thumb.press("Attack")
    panel = await thumb.choose("Ogre 1")
    copy = await game.posted(panel.buttons)
    if "restart" in meanwhile:
        await game.restart()
    if "first press" in meanwhile:
        await thumb.commit()
    elif meanwhile == "a command":
        await game.player("attack", target="Ogre 2")
    else:
        await game.player("combat next")
    before = game.rows()
    assert "spent nothing" in await game.player.press(copy, "Full attack: Ogre 1")
    assert game.rows() == before


async def test_another_members_press_does_nothing_and_leads_to_their_own_panel(game):
    turn = await a_turn(game, "fighter 6")
    panel = await game.player.choose(await game.player.press(turn, "Attack"), "Ogre 1 · healthy")
    copy, before = await game.posted(panel.buttons), game.rows()
    assert "Ana is not yours" in await game.other.press(copy, "Full attack: Ogre 1")
    refusal = await game.other.press(turn, "Attack")
    assert refusal.private and "It is Ana's turn" in refusal and game.rows() == before
    assert list((await game.other.press(refusal, "Open my own panel")).buttons) == ["Build a character"]


async def test_play_switches_among_their_own_characters_outside_a_fight(game):
    await game.player.makes()
    await game.other.makes("Grok")
    await build(game, "Ilse", "wizard 3")
    panel = await game.player("play", character="Brannoc")
    assert panel.private and not panel.buttons and list(panel.options) == ["Ilse · healthy"]
    assert list((await game.player.choose(panel, "Ilse · healthy")).buttons) == ["Attack", "Cast", "Use", "Check"]
    assert "not yours" in await game.player.refused("play", character="Grok")


@pytest.mark.parametrize(("command", "options"), [("cast", {"spell": "Bless"}), ("use", {"what": "Total defense"})])
async def test_only_a_gm_overrules_a_condition(game, command, options):
    await a_turn(game, "cleric 3")
    await game.gm("effect add", name="Stunned", target="Ana")
    assert "under Stunned" in await game.gm.refused(command, character="Ana", **options)
    assert "Only a GM" in await game.player.refused(command, overrule=True, **options)
    assert next(iter(options.values())) in await game.gm(command, character="Ana", overrule=True, **options)


async def test_a_chosen_spell_says_what_it_does_before_anything_is_spent(game):
    thumb = Thumb(game.player, await a_turn(game, "cleric 1"))
    spells = list((await thumb.press("Cast")).options)
    assert spells.index("Bless · 1st · 2 left") + 1 == spells.index("Bless water · 1st · 2 left")
    assert "+1 morale attack and saves against fear" in await thumb.choose("Bless ·")


async def test_a_gm_is_told_the_dice_and_the_dc_of_a_monsters_breath(game):
    await a_turn(game, "fighter 4", {"monster": "Adult Blue Dragon"})
    thumb = Thumb(game.gm, await game.gm("play", character="Adult Blue Dragon"))
    await thumb.press("Use")
    panel = await thumb.choose("Breath")
    assert "12d8 electricity" in panel and "DC 25" in panel


async def test_a_bands_turn_is_led_by_one_who_stands(game):
    await a_turn(game, "fighter 20", {"monster": "Goblin", "count": 2})
    await game.gm("damage", target="Goblin 1", amount="20", nonlethal=True)
    while "Ana's turn" in (turn := await game.gm("combat next")).lead:
        pass
    assert turn.lead.startswith("▶️ Goblin 2's turn") and "Goblin 2's turn" in await game.gm("combat show")
    assert (await game.gm.press(turn, "Attack")).titles == ["⚔️ Goblin 2"]
    assert "Goblin 2" in (await game.gm("attack", target="Ana")).lead


@pytest.mark.parametrize(
    ("tab", "answer"),
    [("Attack", "on Ana"), ("Cast", "has no spells"), ("Use", "Choose what to use"), ("Check", "Choose a skill")],
)
async def test_each_button_of_a_secret_npcs_turn_answers_a_gm_and_tells_a_player_nothing(game, tab, answer):
    await a_turn(game, "fighter 20", {"monster": "Troll"})
    turn = await turn_of(game, "Troll")
    panel = await game.gm.press(turn, tab)
    assert panel.private and answer in panel and "Back" in panel.buttons
    assert "only their player or a GM" in await game.player.press(turn, tab)


async def test_healing_is_proposed_for_the_worst_hurt_friend_but_a_potion_for_its_owner(game):
    await game.other.makes("Bo")
    turn = await a_turn(game, "cleric 5")
    await game.gm("damage", target="Bo", amount="9")
    for tab, what, whom in (("Use", "Wand of cure light", "Bo"), ("Use", "Potion of cure", "Ana")):
        thumb = Thumb(game.player, turn)
        await thumb.press(tab)
        assert f"wounds on {whom}." in await thumb.choose(what)
    await thumb.press("Choose another")
    assert "Nonlethal or lethal?" in [each["placeholder"] for each in (await thumb.choose("Grapple")).menus]


async def test_a_spell_can_be_cast_defensively_by_one_more_press(game):
    thumb = Thumb(game.player, await a_turn(game, "cleric 1", {"monster": "Ogre"}))
    await thumb.press("Cast")
    await thumb.choose("Divine favor")
    assert "provokes no attack" in await thumb.press("Defensively")
    assert "Concentration" in await thumb.commit()
