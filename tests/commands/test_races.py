"""What arrives while a command waits: for its table or for its member's thread."""

import asyncio
import itertools
import threading

import pytest

from bot.app.caller import Caller
from bot.app.forgetting import erasure_of
from bot.rules.character import roster
from bot.store.games import Place
from tests.support.crowds import crowd, crowded_file
from tests.support.moves import restore

_interactions = itertools.count(1)
A_MONTH_ON = 2**40


def gm_at(game, channel):
    place = Place(game.guild.id, channel.id, channel.id)
    return Caller(place, game.gm.id, frozenset(), True, next(_interactions), 1, claims_the_seat=True)


def create_hero(game, channel):
    [hero] = crowd(1).characters
    return game.bot.tables.act(gm_at(game, channel), lambda play, _: bool(roster.create(play, hero)), lambda *_: None)


@pytest.fixture
def tavern(game):
    return game.guild.create_text_channel("tavern")


async def begun(work):
    task = asyncio.create_task(work)
    await asyncio.wait([task], timeout=0.05)
    return task


async def test_a_command_that_waited_out_a_wipe_plays_where_its_channel_now_does(hero, tavern):
    await hero.gm("gm link", channel=hero.channel, at=tavern)
    wiping = hero.bot.admin.wipe(gm_at(hero, hero.channel), hero.channel.id, 2**62, lambda _: asyncio.sleep(0))
    await asyncio.gather(wiping, create_hero(hero, tavern))
    assert "Hero 1" in await hero.gm("party", at=tavern) and "Nobody is here" in await hero.gm("party")


async def test_a_command_that_waited_out_a_link_plays_at_the_linked_table(hero, tavern):
    linking = hero.bot.admin.link(gm_at(hero, tavern), gm_at(hero, hero.channel))
    await asyncio.gather(linking, create_hero(hero, tavern))
    assert "Hero 1" in await hero.gm("party", at=tavern)


async def test_a_purge_spares_a_table_whose_server_came_back_while_it_waited(hero):
    admin = hero.bot.admin
    await admin.take_stock(None, 0, lambda _: False)
    async with hero.bot.tables.hold(gm_at(hero, hero.channel).place):
        purging = await begun(admin.purge(A_MONTH_ON))
        await admin.take_stock(None, 1, lambda _: True)
    assert await purging == 0 and "Brannoc" in await hero.gm("party")


async def test_a_log_that_waited_for_its_thread_keeps_what_has_been_made_secret_since(hero):
    await hero.gm("gm table", hide_npc_stats=False)
    tables, release = hero.bot.tables, threading.Event()
    player = gm_at(hero, hero.channel)._replace(user=hero.player.id, manages=False)
    busy = await begun(tables.heavy(player, release.wait))
    reading = await begun(tables.show_log(player, lambda asker, _log: asker.table.settings.hide_npc_stats))
    try:
        await hero.gm("gm table", hide_npc_stats=True)
    finally:
        release.set()
    assert await busy and await reading


async def test_of_a_members_waiting_suggestions_only_the_newest_is_worked_out_and_not_on_the_loop(game):
    await restore(game, crowded_file(characters=31, effects=20))
    tables, caller, release = game.bot.tables, gm_at(game, game.channel), threading.Event()
    busy = await begun(tables.heavy(caller, release.wait))
    asked = [await begun(tables.suggest(caller, lambda _: [threading.current_thread()])) for _ in range(3)]
    try:
        assert await game.player.suggestions("damage", "target", "hero 31") == {"Hero 31": "Hero 31"}
    finally:
        release.set()
    _, first, second, [thread] = await asyncio.gather(busy, *asked)
    assert first == second == [] and thread is not threading.current_thread()


async def test_play_goes_on_while_forget_me_works_on_another_table_and_none_of_it_is_lost(hero, tavern, monkeypatch):
    await hero.player.makes("Second", at=tavern)

    async def with_play_between(caller, stored, tables):
        if stored.place.channel == tavern.id:
            await asyncio.wait_for(create_hero(hero, hero.channel), 5)
        return await erasure_of(caller, stored, tables)

    monkeypatch.setattr("bot.app.admin.erasure_of", with_play_between)
    await hero.bot.admin.forget(gm_at(hero, tavern)._replace(user=hero.player.id), lambda _: True)
    assert [each["name"] for each in (await hero.state())["characters"]] == ["Hero 1"]
