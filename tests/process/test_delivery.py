"""Discord's three seconds, and answers that it will not take."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.crowds import crowded_file
from tests.support.harness import dump
from tests.support.loopback.ana import HIT, has
from tests.support.loopback.process import BotProcess
from tests.support.loopback.stand_in import GM, NO_RESPONSE, StandIn, buttons_of

PRIVATE = 64
REJECTED, EXPIRED = (400, 50035), (404, 10062)


def routes(asked):
    return [each["route"] for each in asked.messages]


@pytest.mark.parametrize("clock_ahead", [-3_600, 3_600])
async def test_a_command_that_discord_showed_as_failed_changes_nothing_on_a_wrong_clock(tmp_path, clock_ahead):
    async with StandIn(clock_ahead=clock_ahead) as discord, BotProcess(discord, tmp_path) as bot:
        # Even the first command of a run, which has no other to be compared with.
        assert await discord.ask("character create", late=3.1, name="Bo", fort=0, max_hp=9) == NO_RESPONSE
        await discord.ask("character create", name="Ana", fort=0, max_hp=100)
        await (question := await discord.send("gm wipe"))
        before = dump(bot.database)
        late = [
            await discord.send("damage", late=5, **HIT),
            await discord.send("npc add", late=5, monster="Ogre"),
            await discord.send("undo", late=5),
            await discord.send("roll", late=5, dice="1d20"),
            await discord.send("gm restore", late=5, file=crowded_file(characters=1)),
            await discord.press(buttons_of(question)[0], late=5),
        ]
        await bot.logs(f"{late[4].id} could not be acknowledged")
        assert await asyncio.gather(*late) == [NO_RESPONSE] * len(late) and not any(each.messages for each in late)
        assert dump(bot.database) == before and "Bo" not in await discord.ask("party")

        retyped, held_up = await discord.send("damage", **HIT), await discord.send("damage", late=1.7, **HIT)
        assert "99 / 100" in await retyped and retyped.deferral is None
        assert "98 / 100" in await held_up and held_up.deferral


async def test_a_failed_reply_is_sent_again_but_never_run_again(discord, bot):
    cases = [
        ("callback", (429, 0), "callback", True),
        ("callback", (500, 0), "callback", True),
        ("callback's reply", (500, 0), "callback", True),
        ("callback", REJECTED, "callback", False),
        ("callback", EXPIRED, "channel", False),
    ]
    for hits, (route, failure, arrives_by, as_a_card) in enumerate(cases, 1):
        discord.faults[route].append(failure)
        hit = await discord.send("damage", **HIT)
        assert f"{100 - hits} / 100" in await hit and await has(discord, 100 - hits)
        assert (hit.messages[0]["route"], bool(hit.messages[0].get("embeds"))) == (arrives_by, as_a_card)
    assert "but it took effect" in await hit


async def test_a_private_change_whose_answer_is_lost_is_told_without_its_secrets(discord, bot):
    discord.faults["callback"].append(EXPIRED)
    told = await discord.ask("npc add", monster="Ogre")
    assert f"<@{GM}>" in told and "took effect" in told and "Ogre" not in told
    assert "Ogre comes to the table" in await discord.ask("log")


async def test_a_slow_answer_is_deferred_and_keeps_its_visibility(discord, bot):
    with closing(sqlite3.connect(bot.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        # Each of these waits a second for the lock, so the last two are past the time to defer.
        queue = [await discord.send("damage", **HIT) for _ in range(3)]
        answers = await asyncio.gather(*queue[:2])
    assert all("Nothing was changed" in answer and "locked" in answer for answer in answers)
    assert routes(queue[1]) == ["edit"] and queue[1].deferral["data"]["flags"] == PRIVATE
    assert "99 / 100" in await queue[2]
    assert routes(queue[2]) == ["edit", "webhook"] and not queue[2].messages[1].get("flags")


async def test_a_slow_page_button_turns_the_page(discord, bot):
    await asyncio.gather(*(discord.ask("damage", **HIT) for _ in range(25)))
    await (log := await discord.send("log"))
    turned = await discord.press(buttons_of(log)[0], late=1.7)
    assert "Page 2" in await turned and turned.deferral["type"] == 6 and routes(turned) == ["edit"]


async def test_a_rejected_card_keeps_its_buttons_and_pings_for_as_long_as_it_can(discord, bot):
    await discord.ask("gm table", who_rolls="players")
    for rejections in (1, 2):
        discord.faults["callback"].extend([REJECTED] * rejections)
        await (hit := await discord.send("damage", target="Ana", amount="100"))
        [message] = hit.messages
        assert f"<@{GM}>" in message["content"] and message["allowed_mentions"]["users"] == [GM]
        assert bool(message.get("components")) == (rejections == 1) != ("use the commands" in message["content"])
        await discord.ask("undo")


async def test_a_file_is_deferred_kept_by_the_fallback_and_never_claimed_when_lost(discord, bot):
    await discord.ask("gm export")
    discord.slow_uploads = 1.2
    export = await discord.send("gm export", late=1)
    assert "Table exported" in await export and export.seconds_to_acknowledge < export.seconds_to_answer - 1
    assert export.deferral["data"]["flags"] == PRIVATE and b"Ana" in discord.last_upload
    discord.slow_uploads = 0

    discord.faults["webhook"].append(REJECTED)
    await (export := await discord.send("gm export"))
    assert "Table exported" in export.messages[0]["content"] and export.messages[0]["attachments"]

    discord.faults["webhook"].extend([(413, 40005)] * 2)
    lost = await discord.ask("gm export")
    assert "would not take the file" in lost and "exported" not in lost


async def test_a_server_that_has_only_the_commands_is_given_the_invite_link(discord, bot):
    assert "oauth2/authorize?client_id=1&scope=bot" in await discord.ask("party", server=99)


async def test_the_clock_goes_on_listening_to_discord(discord, bot):
    async def is_deferred():
        await (asked := await discord.send("heal", **HIT))
        return bool(asked.deferral)

    # From now on every command looks a minute old, until a response's date says otherwise.
    discord.clock_ahead -= 60
    assert await is_deferred()
    async with asyncio.timeout(10):
        while await is_deferred():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
