"""Ana acts on 15 and Bo on 5. The hidden Ogre, whose initiative is -1, is given a count by each test."""

import pytest

from tests.support.harness import Card
from tests.support.moves import turns_begun

CLUB = {"character": "Ogre", "weapon": "Club +0 (1)"}


@pytest.fixture
async def lair(game):
    await game.player.makes("Ana", ac="15/12/13", init=0)
    await game.other.makes("Bo", ac="15/12/13", init=0)
    await game.gm("npc add", monster="Ogre", hidden=True)
    return game


async def start(game, ogre):
    return await game.gm("combat start", faces=[15, 5, ogre + 1])


def up(card):
    return [tuple(each.split(": ")) for each in turns_begun(card)]


def messages_to(member):
    return [each.content for each in member.actor.user.dm_channel.history()]


async def what_players_see(game):
    history = game.channel.history(viewer=game.player.actor)
    return [(each.id, each.content, [embed.to_dict() for embed in each.embeds]) for each in history]


async def test_a_gm_who_ends_a_turn_is_stopped_at_the_hidden_and_players_see_nothing(lair):
    opening = await start(lair, ogre=10)
    await lair.env.advance_time(5)
    before = await what_players_see(lair)
    cue = await lair.gm.press(opening, "Next turn")
    assert cue.private and cue.titles == ["🕵️ Hidden turn: Ogre"] and "29 / 29 hp" in cue and cue.cue is None
    again = await lair.gm.press(opening, "Next turn")
    assert again.titles == cue.titles
    await lair.env.advance_time(600)
    assert await what_players_see(lair) == before and not messages_to(lair.gm)

    await lair.restart()
    onward = await lair.gm.press(again, "Next turn")
    assert up(onward) == [("Round 1", "Bo")] and not onward.private and "Ogre" not in onward and onward.cue is None
    assert "stale" in await lair.gm.press(cue, "Next turn")


async def test_attacking_from_the_stop_begins_the_turn_in_the_open(lair):
    await start(lair, ogre=10)
    await lair.gm("combat next")
    attack = await lair.gm("attack", target="Bo", d20="13", **CLUB)
    assert up(attack) == [("Round 1", "Ogre")] and attack.titles == ["⚔️ Ogre hits Bo for 1"]
    assert [up(await lair.gm("combat next")) for _ in range(3)] == [
        [("Round 1", "Bo")],
        [("Round 2", "Ana")],
        [("Round 2", "Ogre")],
    ]


async def test_the_stop_reaches_into_the_next_round(lair):
    opening = await start(lair, ogre=19)
    assert not (await lair.gm.press(opening.cue, "Done")).buttons
    await lair.gm("combat next")
    shown = await lair.gm.press(await lair.gm("combat next"), "Reveal: Ogre")
    assert up(shown) == [("Round 2", "Ogre")] and not shown.private


async def test_an_ambusher_who_wins_initiative_finds_the_first_to_act_flat_footed(lair):
    opening = await start(lair, ogre=19)
    assert up(opening) == [("Round 1", "Ana")] and "Ogre" not in opening and opening.cue.private
    assert "Ogre hits Ana" in await lair.gm("attack", target="Ana", d20="13", **CLUB)
    assert "Ogre misses Ana" in await lair.gm("attack", target="Ana", d20="13", **CLUB)
    assert "stale" in await lair.gm.press(opening.cue, "Done")
    assert up(await lair.player("combat next")) == [("Round 1", "Bo")]


async def test_one_revealed_with_a_turn_in_hand_acts_next(lair):
    opening = await start(lair, ogre=19)
    assert "act next" in await lair.gm.press(opening.cue, "Reveal: Ogre")
    assert [up(await lair.gm("combat next")) for _ in range(3)] == [
        [("Round 1", "Ogre")],
        [("Round 1", "Bo")],
        [("Round 2", "Ogre")],
    ]


async def test_a_player_is_never_stopped_and_a_gm_who_is_away_gets_one_direct_message(lair):
    opening = await start(lair, ogre=10)
    await lair.pass_days(1)
    onward = await lair.player.press(opening, "Next turn")
    assert up(onward) == [("Round 1", "Bo")] and not onward.result.followups and onward.pinged == [lair.other.id]
    await lair.player("heal", target="Ana", amount="1")
    await lair.pass_days(1)
    [message] = messages_to(lair.gm)
    assert "Ogre" in message and f"<#{lair.channel.id}>" in message

    await lair.restart()
    assert (await lair.gm("heal", target="Ana", amount="1")).cue.titles == ["🕵️ Hidden turn: Ogre"]
    assert (await lair.gm("heal", target="Ana", amount="1")).cue is None
    cue = await lair.gm.press(await lair.gm("gm screen"), "Hidden turn")
    await lair.gm.press(cue, "Done")
    assert "Hidden turn" not in (await lair.gm("gm screen")).buttons
    assert "Bo's turn" in await lair.player("combat show")


@pytest.mark.parametrize("answers", [True, False])
async def test_a_gm_who_was_just_here_gets_the_card_and_a_message_only_if_it_lies_unanswered(lair, answers):
    opening = await start(lair, ogre=10)
    await lair.player.press(opening, "Next turn")
    cue = Card(opening.result).cue
    assert cue.private and not messages_to(lair.gm)
    if answers:
        await lair.gm.press(cue, "Done")
    await lair.env.advance_time(301)
    assert len(messages_to(lair.gm)) == (not answers)


@pytest.mark.parametrize(("days_down", "messages"), [(0, 1), (2, 0)])
async def test_a_restart_does_not_drop_the_message_unless_the_fight_is_abandoned(lair, days_down, messages):
    await lair.player.press(await start(lair, ogre=10), "Next turn")
    await lair.bot.publisher.stop()
    await lair.pass_days(days_down)
    await lair.restart()
    await lair.env.advance_time(301)
    assert [f"<#{lair.channel.id}>" in each for each in messages_to(lair.gm)] == [True] * messages


async def test_a_dismissed_gm_is_told_nothing(lair):
    opening = await start(lair, ogre=10)
    await lair.gm("gm appoint", who=lair.stranger.actor)
    await lair.stranger("gm dismiss", who=lair.gm.actor)
    await lair.player.press(opening, "Next turn")
    await lair.env.advance_time(600)
    assert Card(opening.result).cue is None and not messages_to(lair.gm)


async def test_undoing_next_turn_takes_the_hidden_turn_back(lair):
    await start(lair, ogre=10)
    await lair.player("combat next")
    await lair.player("undo")
    assert "Hidden turn" not in (await lair.gm("gm screen")).buttons


async def test_a_surprise_round_that_is_held_open_is_the_ambushers(lair):
    opening = await lair.gm("combat start", surprised="party", faces=[15, 5, 20])
    assert "surprise round is open" in opening.cue
    first = await lair.gm.press(opening.cue, "Next turn")
    assert first.private and "Hidden turn: Ogre" in first  # It has won round 1 too.
    assert up(await lair.gm.press(first, "Next turn")) == [("Round 1", "Ana")]


async def test_the_hidden_who_cannot_act_stop_nobody(lair):
    await lair.gm("effect add", target="Ogre", name="Paralyzed", rounds=9)
    lair.roll_freely()
    await lair.gm("combat start")
    for _ in range(3):
        card = await lair.gm("combat next")
        assert not card.private and card.cue is None


async def test_a_band_has_one_turn_whoever_of_it_shows_first(game):
    await game.player.makes("Ana", ac="15", init=0)
    await game.gm("npc add", monster="Goblin", count=2, hidden=True)
    await game.gm("combat start", together=True, faces=[15, 3])
    assert (await game.gm("combat next")).titles == ["🕵️ Hidden turn: Goblin 1 and Goblin 2"]
    for goblin in ("Goblin 1", "Goblin 2"):
        await game.gm("attack", character=goblin, target="Ana", d20="2")
    assert up(await game.gm("combat next")) == [("Round 2", "Ana")]


@pytest.mark.parametrize("pressed", ["gs:unseen", "gs:unseen-end:9999999999999999999", "gs:reveal:1000000000000"])
async def test_a_player_learns_nothing_from_a_gms_button(lair, pressed):
    await start(lair, ogre=19)
    card = await lair.player.press(await lair.posted({"It": pressed}), "It")
    assert card.private and "Only a GM can do that" in card
