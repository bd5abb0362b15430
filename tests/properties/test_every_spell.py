"""Every spell at levels 1, 10 and 20, under each injury system, on the living and on an undead NPC."""

import msgspec
import pytest

from bot.core.value import replace
from bot.model.action import Reach, every_step
from bot.model.events import Entry
from bot.model.health import InjuryState, Rest
from bot.model.settings import System
from bot.model.spell import Mark
from bot.model.table import Table
from bot.rules import validate
from bot.rules.actions import aiming
from bot.rules.combat import turns
from bot.rules.damage import rest
from bot.rules.magic import spell_actions
from bot.srd import monsters, spells
from bot.views import outcome
from bot.views.visibility import Scene
from tests.support.casting import cast, full_sheet
from tests.support.tables import playing

LEVELS = (1, 10, 20)


def some_choices(spell, level):
    every = spell_actions.choices(spell, level)
    if "form of" in spell.line:  # One that suits every subject here.
        return [each for each in ("Kobold", "Dog", "Toad") if each in every][:1]
    return (every if len(every) <= 12 else every[:: len(every) // 3]) or [None] * ("choose " not in spell.line)


def table_for(action, system, seed):
    subject = full_sheet(2, "Bo", level=3, max_hp=40, alignment="CE")
    if action.reach is Reach.DEAD:
        subject = subject.with_health(condition=InjuryState.DEAD, damage=45)
    play = playing(full_sheet(), subject, replace(monsters.find("Wight"), id=3), seed=seed, system=system)
    most = len(aiming.on_others(action)) if action.split else action.most_targets
    one = action.reach is Reach.DEAD or most == 1
    return play, () if action.reach is Reach.SELF else (2,) if one else (2, 3)


def holds_up(play):
    validate.verify(play.table)
    assert msgspec.json.decode(msgspec.json.encode(play.table), type=Table) == play.table
    entry = Entry(tuple(play.events), 0)
    assert msgspec.json.decode(msgspec.json.encode(entry), type=Entry) == entry


@pytest.mark.parametrize("name", spells.every())
def test_it_leaves_a_valid_table_and_a_card_that_fits(name):
    spell = spells.every()[name]
    for seed, level in enumerate(LEVELS):
        for number, choice in enumerate(some_choices(spell, level)):
            action = spell_actions.action(spell, level, 17, choice=choice)
            for system in list(System) if not number else [list(System)[(seed + number) % 3]]:
                play, targets = table_for(action, system, seed)
                cast(play, name, *targets, level=level, dc=17, choice=choice)
                holds_up(play)
                card = outcome.announce(Scene(play.table), play.events, play.stamp, 1)
                [embed] = card.embeds
                assert len(embed) <= 6_000 and name.lower() in f"{card.lead} {embed.title} {embed.description}".lower()


@pytest.mark.parametrize("name", [name for name, each in spells.every().items() if each.mark is not Mark.NARRATIVE])
def test_it_runs_its_course_in_a_fight_and_a_rest(name):
    spell = spells.every()[name]
    choice = some_choices(spell, 20)[0]
    action = spell_actions.action(spell, 20, 30, choice=choice)
    assert any(not each.leads_on for each in every_step(action.steps))
    play, targets = table_for(action, System.FORTITUDE, 5)
    turns.start(play, gm=1)
    cast(play, name, *targets, level=20, dc=30, choice=choice)
    for _ in range(5):
        if play.table.fight:
            turns.next_turn(play)
    holds_up(play)
    if play.table.fight:
        turns.end(play)
    if resting := [each for each in play.table.party if not each.dying]:
        rest.rest(play, resting, Rest.NIGHT)
    holds_up(play)
