"""The demo's party and monster, played as its page would be."""

import pytest

from bot.runtime import demo


@pytest.mark.parametrize("system", ["fortitude", "trauma"])
async def test_a_fighter_and_a_raging_barbarian_fight_the_troll_to_the_end(game, system):
    game.roll_freely(seed=2)
    await game.gm("gm injury", system=system)
    for sheet in demo.PARTY["Player 1"]:
        await game.player("character create", **sheet)
        await game.player("weapon add", character=sheet["name"], line=demo.WEAPONS[sheet["name"]])
    await game.gm("npc add", monster="Troll")
    await game.gm("combat start")
    card, story = await game.player("effect add", target="Grok", name="Rage"), ""
    for _ in range(60):
        state = {each["name"]: each for each in (await game.state())["characters"]}
        if state["Troll"].get("health", {}).get("condition") == "dead":
            break
        troll_is_up = "Troll's turn" in (await game.gm("combat show")).titles[0]
        member, target = (game.gm, "Grok") if troll_is_up else (game.player, "Troll")
        if not troll_is_up:
            card = await member.tries("attack", target=target, coup_de_grace=True)
        if troll_is_up or card.refused:
            card = await member.tries("attack", target=target, full=True)
        story += card.text
        await (member.press(card, "Next turn") if "Next turn" in card.buttons else game.gm.tries("combat next"))
    assert "the wound starts to close" in story and "Troll is dead" in story
