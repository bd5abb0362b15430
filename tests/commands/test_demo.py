"""The demo's party and monster, played as its page would be."""

from datetime import datetime

import pytest

from bot.runtime import demo
from bot.runtime.demo_typing import Typist
from tests.support.harness import LoadedDice
from tests.support.presses import fight_it_out, labels


async def test_the_tour_runs_as_typed_and_begins_with_a_death_save(tmp_path):
    async with demo.seated_demo(tmp_path / "demo.db", LoadedDice(seed=1)) as page_of:
        page = page_of(0, 0)
        channel, gm = page.channel, page.viewers[0]
        tour, answers = [field.value for field in channel.history(viewer=gm)[-2].embeds[0].fields], []
        for line in (line for lines in demo.TOUR.values() for line in lines):
            assert line in "".join(tour)
            before = channel.history(viewer=gm)[-1].id
            await gm.send(channel, line)
            answer, *_ = (each for each in channel.history(viewer=gm) if each.id > before)
            answers.append(answer.embeds[0].description)
    assert "(10 + 4 damage)" in answers[0] and not any("🚫" in each for each in answers)


async def test_it_opens_at_a_players_turn_and_presses_alone_finish_the_fight(tmp_path):
    async with demo.seated_demo(tmp_path / "demo.db", LoadedDice(seed=1)) as page_of:
        page = page_of(0, 0)
        gm, *players = page.viewers
        player_of = {name: player for player, names in zip(players, demo.PARTY.values(), strict=True) for name in names}
        turn = page.channel.last_message
        assert any(f"{name}'s turn" in turn.embeds[0].title for name in player_of) and "Attack" in labels(turn)
        assert "The fight is over" in await fight_it_out(page.channel, gm, player_of)


async def test_a_typed_line_takes_spaces_signs_and_truth_values(game):
    line = " /Character  create name: Old Tom: the Bold  fort:+6 max_hp: 9 unliving:true levels:fighter 4"
    await Typist(game.env, game.player.actor, game.bot).send(game.channel, line)
    sheet = await game.sheet("Old Tom: the Bold")
    assert (sheet["Fortitude"], sheet["Hit points"]) == ("+6", "9 / 9")


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("/dance", "no such command"),
        ("/damage Pike 4", "follows its option's name"),
        ("/party now", "follows its option's name"),
        ("/damage target:Pike", "amount"),
        ("/downtime days:many", "days"),
        ("/combat start together:maybe", "together"),
        ("/gm appoint who:Player", "cannot be typed"),
        ("/npc paste count:2", "opens a form"),
        ("Just talking", "Just talking"),
    ],
)
async def test_a_typed_line_that_cannot_run_says_why(game, line, answer):
    await Typist(game.env, game.gm.actor, game.bot).send(game.channel, line)
    assert answer in game.channel.history(viewer=game.gm.actor)[-1].content


@pytest.mark.parametrize("line", ["/npc add monster:Troll hidden:True", "/npc add monster:Troll hidden:perhaps"])
async def test_players_see_nothing_of_a_typed_ambush_even_if_it_is_mistyped(game, line):
    await Typist(game.env, game.gm.actor, game.bot).send(game.channel, line)
    assert game.channel.history(viewer=game.gm.actor)
    assert not game.channel.history(viewer=game.player.actor)


async def test_the_page_shows_the_latest_answer_with_names_and_the_present_time(tmp_path):
    async with demo.seated_demo(tmp_path / "demo.db", LoadedDice(seed=1)) as page_of, page_of(0, 0) as page:
        await page.env.advance_time(300)
        answer = await page.viewers[0].send(page.channel, "/log")
        page._publish_message_pages()  # As the page does after each action.
        shown = page._python.snapshot
        assert shown["targetId"] == shown["timeline"][-1] == str(answer.id)
        assert datetime.fromisoformat(shown["profile"]["presentationTime"]) >= answer.created_at
        assert "@Player 2" in str(shown["messages"][str(answer.id)]["embeds"])


async def test_a_redrawn_menu_is_new_to_the_page_so_that_it_shows_no_earlier_choice(tmp_path):
    async with demo.seated_demo(tmp_path / "demo.db", LoadedDice(seed=1)) as page_of, page_of(0, 0) as page:
        gm, ids = page.viewers[0], []
        card = await gm.send(page.channel, "/help")
        for topic in ("spells", "checks"):
            page._publish_message_pages()
            [menu] = page.env.backend.messages[page.channel.id][card.id].components[0]["components"]
            ids.append(menu["id"])
            await gm.select(card, [topic], custom_id=menu["custom_id"])
    assert len(set(ids)) == 2


@pytest.mark.parametrize("system", ["fortitude", "trauma"])
async def test_a_fighter_and_a_raging_barbarian_fight_the_troll_to_the_end(game, system):
    game.roll_freely(seed=2)
    await game.gm("gm injury", system=system)
    await game.player.makes("Brannoc", 7, 49, levels="fighter 6", ac="18/11/17", abilities="Str 16, Dex 12, Con 14")
    await game.player.makes("Grok", 7, 62, levels="barbarian 7", ac="16/12/14", abilities="Str 18, Dex 14, Con 14")
    await game.player("weapon add", character="Brannoc", line="+1 flaming longsword +11/+6 (1d8+6/19-20 plus 1d6 fire)")
    await game.player("weapon add", character="Grok", line="Greataxe +12/+7 (1d12+6/x3)")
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


async def test_the_page_shows_an_answer_that_came_outside_any_action_of_its_own(tmp_path):
    async with demo.seated_demo(tmp_path / "demo.db", LoadedDice(seed=1)) as page_of, page_of(0, 0) as page:
        answer = await page.viewers[0].send(page.channel, "/log")
        assert page._page_payload(page._python)["timeline"][-1] == str(answer.id)


async def test_the_page_outwaits_a_forecasts_first_batch_and_takes_commands_during_the_rest(tmp_path):
    async with demo.seated_demo(tmp_path / "demo.db", LoadedDice(seed=1)) as page_of:
        page = page_of(0, 0)
        page.env.settle_timeout = 0.25  # Less than a worker takes to start.
        await page.viewers[0].send(page.channel, "/odds fight runs:2000")
        await page.viewers[0].send(page.channel, "/party")
        forecast, party = (each.embeds[0] for each in page.channel.history(viewer=page.viewers[0])[-2:])
        assert "so far" in forecast.description and party.title.startswith("The party")
        page.env.settle_timeout = 5
