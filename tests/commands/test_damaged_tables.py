"""No value can lock a table: nothing invalid is committed, and a damaged table has ways out."""

import pytest

from bot.core.value import replace
from bot.model.events.base import who
from bot.model.events.injury import Rested
from bot.model.health import InjuryState, Rest
from bot.rules.character import roster
from tests.support.disk import DAMAGE, spoil
from tests.support.moves import forget


@pytest.fixture(params=DAMAGE)
async def damaged(request, hero):
    hero.backup = await hero.export()
    spoil(hero, "tables", "document", DAMAGE[request.param])
    return hero


@pytest.mark.parametrize(
    ("spoilt", "healed"),
    [
        (lambda hero: replace(hero, armor=101), 0),
        (lambda hero: replace(hero, name="\ud800"), 0),
        (lambda hero: hero.with_health(condition=InjuryState.DYING), 0),
        (lambda hero: hero, -1),
    ],
)
async def test_a_rule_that_writes_an_invalid_table_or_event_commits_nothing(hero, monkeypatch, spoilt, healed):
    def faulty_rule(play, character, _user):
        play.put(spoilt(character))
        play.emit(Rested(who(character), Rest.NIGHT, healed))

    monkeypatch.setattr(roster, "choose", faulty_rule)
    hero.faulty_rules = True
    assert "cannot store" in await hero.player.refused("character use", character="Brannoc")
    assert "5 / 30" in await hero.player("party")


async def test_a_damaged_table_names_the_ways_out(damaged):
    assert "/undo, /gm export, /gm restore or /gm wipe" in await damaged.player.refused("party")
    assert await damaged.player.suggestions("damage", "target") == {}
    assert "/forget-me" in await damaged.player("help")


async def test_a_damaged_table_can_be_undone(damaged):
    await damaged.player.refused("undo")
    await damaged.gm("undo")
    assert (await damaged.sheet())["Hit points"] == "30 / 30"


async def test_undo_goes_on_back_through_damaged_records(damaged):
    spoil(damaged, "undo", "document", where="id = 2")
    assert "still cannot be read" in await damaged.gm("undo")
    await damaged.gm("undo")
    assert "Nobody is here" in await damaged.gm("party")


async def test_undo_never_trades_a_sound_table_for_a_damaged_one(hero):
    spoil(hero, "undo", "document")
    assert "damaged" in await hero.gm.refused("undo")


async def test_a_damaged_table_can_be_exported_as_it_is(damaged):
    card = await damaged.gm("gm export")
    assert "damaged" in card and b"Brannoc" in (await card.message.attachments[0].read()).split(b'"log"')[0]


async def test_a_damaged_table_can_be_restored_over(damaged):
    await damaged.gm("gm restore", file=("table.json", damaged.backup))
    assert (await damaged.sheet())["Hit points"] == "5 / 30"


async def test_a_damaged_table_can_be_wiped(damaged):
    await damaged.gm.press(await damaged.gm("gm wipe"), "Wipe the table")
    assert "Nobody is here" in await damaged.gm("party")


async def test_a_damaged_table_does_not_stop_forgetting_elsewhere(damaged):
    elsewhere = damaged.guild.create_text_channel("elsewhere")
    await damaged.player.makes("Ilse", at=elsewhere)
    card = await forget(damaged.player, at=elsewhere)
    assert "1 character are gone" in card and "1 damaged table" in card
    assert "Ilse" not in "".join(damaged.rows())
    assert "damaged" not in await forget(damaged.other)


async def test_forgetting_drops_damaged_records_that_name_the_member(hero):
    spoil(hero, "undo", "document")
    spoil(hero, "log", "events")
    await forget(hero.player)
    assert not any(trace in row for row in hero.rows() for trace in ("Brannoc", str(hero.player.id)))


async def test_a_damaged_log_entry_spoils_only_itself(hero):
    spoil(hero, "log", "events", where="id = 2")
    log = await hero.player("log")
    assert "entry is damaged" in log and "Brannoc comes to the table" in log
    await hero.gm("gm restore", file=("table.json", await hero.export()))
