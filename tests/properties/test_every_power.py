"""Every row of the monsters' powers is played once, with seeded dice, and leaves a table that can be stored."""

import msgspec

from bot.core.value import replace
from bot.model.action import Reach
from bot.model.health import Health
from bot.model.stats import Size
from bot.model.table import Table
from bot.model.use import Situation
from bot.rules.actions import available, building
from bot.rules.actions.perform import perform
from bot.rules.play import Play
from bot.rules.powers.monsters import monster_powers
from bot.srd import monsters, powers
from tests.support.harness import LoadedDice
from tests.support.monsters import MONSTER, VICTIM, victim
from tests.support.tables import A_GM, playing


def one_for_each_row():
    seen = set()
    for row in monsters.index().rows:
        if fresh := set(powers.of(row["name"], monsters.figures_of(row)["size"])) - seen:
            seen |= fresh
            yield replace(monsters.find(row["name"]), id=MONSTER)


def played(table, use):
    play = Play(table, LoadedDice(seed=len(use.action.name)), 1)
    perform(play, use)
    assert play.events, use.action.name
    assert msgspec.json.decode(msgspec.json.encode(play.table), type=Table) == play.table, use.action.name
    return play.table


def test_every_power_plays():
    for monster in one_for_each_row():
        start = table = playing(monster, victim(max_hp=900, size=Size.TINY, health=Health(damage=1))).table
        for action in available.repertoire(monster):
            after = played(start, building.attack_by(monster, action, [VICTIM], A_GM, Situation()))
            held = after.character(MONSTER).effects and not after.character(VICTIM).dead
            table = after if held and not after.character(VICTIM).waiting else table
        actor = table.character(MONSTER)
        for option in (each for each in monster_powers.options(table, actor) if not each.spent):
            for choice in option.choices() or [None]:
                targets = () if option.build(choice).reach is Reach.SELF else (VICTIM,)
                played(table, option.use(actor, targets, A_GM, Situation(), choice))
