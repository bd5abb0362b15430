"""The panel on the real process: a double press, a stale one, and a restart between two presses."""

import asyncio

from tests.support.loopback.process import BotProcess

DAGGER = "Dagger +100 (1)"  # Only a natural 1 misses, so attacks are counted in the log.


async def pressed(discord, asked, label):
    await asked
    buttons = (each for row in asked.messages[-1]["components"] for each in row["components"])
    return await discord.press(next(each["custom_id"] for each in buttons if each.get("label", "").startswith(label)))


async def test_a_panel_acts_once_through_a_double_press_and_a_restart(discord, tmp_path):
    async def attacks():
        return (await discord.ask("log")).count("Dagger")

    async with BotProcess(discord, tmp_path) as bot:
        await discord.ask("character create", name="Ana", fort=0, max_hp=100)
        await discord.ask("weapon add", line=DAGGER)
        await discord.ask("npc add", monster="Stone Giant")
        before = await attacks()
        first = await pressed(discord, await discord.send("play"), "Attack")
        both = [await pressed(discord, first, "Attack: Stone Giant") for _ in range(2)]
        assert sorted("spent nothing" in each for each in await asyncio.gather(*both)) == [False, True]
        assert await attacks() == before + 1
        second = await pressed(discord, await discord.send("play"), "Attack")
        await second
        await bot.stop()

    async with BotProcess(discord, tmp_path):
        assert "spent nothing" in await (await pressed(discord, first, "Attack: Stone Giant"))
        assert "Done." in await (await pressed(discord, second, "Attack: Stone Giant"))
        assert await attacks() == before + 2
