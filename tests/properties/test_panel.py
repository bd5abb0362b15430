"""A random walk over the panel: every button that it offers is accepted, and every card fits Discord."""

import random
from dataclasses import replace as with_fields

import pytest

from bot.app.permissions import Permissions
from bot.core import limits
from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.item import Item
from bot.model.settings import Settings, System
from bot.model.table import FIRST_HIDDEN_ID, Table
from bot.rules import validate
from bot.rules.combat import turns
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.play import Play
from bot.srd import spells
from bot.views import components
from bot.views.panel.card import MORE
from bot.views.panel.ids import Control, Panel, Tab
from cogs.panel import pressing
from cogs.shared.answers import Answered
from tests.support.harness import LoadedDice
from tests.support.powers import monster
from tests.support.tables import make_proposed, playing, use

PLAYER, GM = 7, 8
ROUNDS = 2
CLASSES = (
    "barbarian", "bard", "cleric", "druid", "fighter", "monk", "paladin", "ranger", "rogue", "sorcerer", "wizard",
)  # fmt: skip
MONSTERS = ("Ogre", "Ghoul", "Dire Wolf", "Vrock", "Hell Hound", "Chimera", "Dryad")
CONDITIONS = ("Prone", "Entangled", "Blinded", "Shaken", "Nauseated", "Paralyzed", "Deafened", "Fatigued")
PACK = (
    "Potion of cure light wounds", "Oil of magic weapon", "Wand of magic missile", "Scroll of fireball",
    "Alchemist's fire", "Staff of Healing", "Tanglefoot bag", "Necklace of Fireballs type I",
)  # fmt: skip


def held_to_discords_limits(reply):
    ids = [str(each.id) for each in (*reply.menus, *reply.buttons)]
    assert len(set(ids)) == len(ids) and all(len(each) <= 100 for each in ids)
    assert len(reply.menus) + -(-len(reply.buttons) // 5) <= 5
    assert all(0 < len(each.label) <= 80 for each in reply.buttons) and len(reply.embeds[0]) < 4_000
    assert sum(each.style.name in ("primary", "success") for each in reply.buttons) <= 1
    for menu in reply.menus:
        assert 1 <= menu.most <= len({each.value for each in menu.options}) == len(menu.options) <= 25
        assert sum(each.chosen for each in menu.options) <= menu.most and len(menu.prompt) <= 150
        assert all(0 < len(o.label) <= 100 >= len(o.value) and len(o.description or "") <= 100 for o in menu.options)
    return reply


def as_sent(state):
    return components.read(str(state), Panel)


def pick(asker, menu, *values):
    state = pressing.chosen(asker, as_sent(menu.id), values, [each.value for each in menu.options])
    return held_to_discords_limits(pressing.shown(asker, state))


def menu_of(reply, control):
    return next((each for each in reply.menus if each.id.control is control), None)


def commit_of(reply):
    return next((as_sent(b.id) for b in reply.buttons if getattr(b.id, "control", None) is Control.COMMIT), None)


def walked(chance, asker, actor, tab):
    reply = held_to_discords_limits(pressing.shown(asker, Panel(actor, tab)))
    for _ in range(8):
        if not reply.menus or (commit_of(reply) and chance.random() < 0.5):
            break
        unanswered = [each for each in reply.menus if not any(option.chosen for option in each.options)]
        menu = chance.choice(unanswered or reply.menus)
        picked = chance.sample(menu.options, chance.randint(1, min(2, menu.most)))
        reply = pick(asker, menu, *(each.value for each in picked))
    return reply


def a_fight(chance, class_name):
    play = playing(seed=chance.random(), system=chance.choice(list(System)))
    hero = make_proposed(play, "Ana", class_name, chance.choice((1, 5, 9, 16)), owner=PLAYER)
    play.put(replace(hero, items=(*hero.items, *(Item(each) for each in chance.sample(PACK, 3)))))
    make_proposed(play, "Bo", "fighter", 3, owner=PLAYER)
    kinds = chance.sample(MONSTERS, 2) + ["Goblin"] * 2
    foes = [replace(monster(kind, place + 1, f"{kind} {place}"), npc=True) for place, kind in enumerate(kinds)]
    lurker = replace(monster("Shadow", FIRST_HIDDEN_ID, "Lurker"), npc=True, hidden=True)
    play.update(characters=(*play.table.characters, *foes, lurker), next_hidden_id=FIRST_HIDDEN_ID + 1)
    turns.start(play, GM, [], [], together=True)
    if chance.random() < 0.4:
        use(play, _hex(chance), hero.id)
    return play.table, hero.id


def _hex(chance):
    return replace(reading.action(f"{chance.choice(CONDITIONS)} 3 rounds", Context("Hex")), kind=ActionKind.OTHER)


@pytest.mark.parametrize("class_name", CLASSES)
def test_every_button_that_is_offered_is_accepted(class_name):
    chance, committed = random.Random(class_name), 0
    for _ in range(ROUNDS):
        table, hero = a_fight(chance, class_name)
        for stamp in range(10**6, 10**6 + 14):
            actor = hero if chance.random() < 0.7 else chance.choice(table.characters).id
            by_a_gm = table.character(actor).npc
            asker = Permissions(GM if by_a_gm else PLAYER, by_a_gm, table)
            reply = walked(
                chance, asker, actor, chance.choice((Tab.ATTACK, Tab.CAST, Tab.CAST, Tab.USE, Tab.USE, Tab.CHECK))
            )
            if not by_a_gm and table.character(FIRST_HIDDEN_ID).hidden:
                told = str((reply.menus, reply.buttons, reply.embeds[0].to_dict()))
                assert "Lurker" not in told and str(FIRST_HIDDEN_ID) not in told
            if state := commit_of(reply):
                play = Play(table, LoadedDice(seed=stamp), stamp)
                pressing.commit(play, asker, state)
                turns.settle(play)
                validate.verify_change(table, play.table)
                table, committed = play.table, committed + 1
                assert play.events
                again = with_fields(asker, table=table)
                held_to_discords_limits(pressing.after(again, actor))
                with pytest.raises(Answered):
                    pressing.commit(Play(table, LoadedDice(), stamp), again, state)
    assert committed >= 2 * ROUNDS


def test_a_20th_level_cleric_with_a_full_pack_at_a_full_table_reaches_everything_and_fits():
    play = playing(seed=1)
    cleric = make_proposed(play, "A" * limits.NAME_LENGTH, "cleric", 20, owner=PLAYER)
    scrolls = [name for name in spells.every() if "cleric" in spells.levels_of(spells.exact(name))]
    pack = (Item("Potion of cure light wounds"), *(Item(f"Scroll of {each}") for each in scrolls))[: limits.ITEMS]
    goblin = replace(monster("Goblin"), npc=True)
    foes = [replace(goblin, id=1_000 + 3 * n, name=f"{n:03}".ljust(limits.NAME_LENGTH, "g")) for n in range(199)]
    asker = Permissions(PLAYER, False, Table(settings=Settings(), characters=(replace(cleric, items=pack), *foes)))

    def everything(tab):
        first = held_to_discords_limits(pressing.shown(asker, Panel(cleric.id, tab)))
        shelves = menu_of(first, Control.SHELF)
        menus = [menu for each in shelves.options for menu in pick(asker, shelves, each.value).menus[1:]]
        return first, {
            option.label.partition(" · ")[0]: (menu, option.value) for menu in menus for option in menu.options
        }

    first, usable = everything(Tab.USE)
    at_once = [option.label for menu in first.menus for option in menu.options]
    assert "Potion of cure light wounds" in str(at_once) and "Turn undead" in str(at_once)
    assert {"Trip", "Scroll of Bless".capitalize()} <= {each.capitalize() for each in usable}
    _, castable = everything(Tab.CAST)
    assert {"Miracle", "Bless", "Zone of truth", "Guidance"} <= castable.keys() and len(castable) > 200

    reply, aimed = pick(asker, *castable["Flame strike"]), set()
    for _ in range(9):
        menu = menu_of(reply, Control.TARGETS)
        values = [each.value for each in menu.options if each.value not in (MORE, str(cleric.id))][::2]
        aimed |= set(map(int, values))
        reply = pick(asker, menu, *values, MORE)
    play = Play(asker.table, LoadedDice(seed=1), 5)
    pressing.commit(play, asker, commit_of(reply))
    assert len(aimed) == 100
    assert {each.id for each in foes if play.get(each.id).health != each.health} == aimed
