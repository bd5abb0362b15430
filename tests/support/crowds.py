"""Large tables, for the tests and the benchmark."""

import random

from bot.core import limits
from bot.core.value import replace
from bot.model.defenses import Defenses, Reduction
from bot.model.effect import Effect
from bot.model.stats import ArmorClass, Bonus, BonusType, Stat
from bot.model.table import Table
from bot.parse.attacks import weapons
from bot.parse.levels import levels
from bot.srd import effects as catalogue
from bot.srd import monsters
from bot.store import archive
from tests.support.loopback.stand_in import GM, SERVER
from tests.support.tables import hero, make_proposed, playing, use

_WEAPONS = weapons("Longsword +9/+4 (1d8+4/19–20) or dagger +8 (1d4+3/19–20) or longbow +7 ranged (1d8/×3)")


def crowd(characters=limits.CHARACTERS, effects=0, owner=GM):
    """Hero 1 and on, each with defences, three weapons and effects that are nobody else's."""
    chance = random.Random(1)

    def effect(number):
        modifier = Bonus(Stat.FORT, chance.randint(1, 4), BonusType.LUCK)
        return Effect(name=f"Spell {number}-{chance.randrange(10**6)}", modifiers=(modifier,), rounds=limits.ROUNDS)

    sheet = {"fort": 5, "ref": 3, "will": 2, "max_hp": 10_000, "levels": levels("fighter 5"), "owner": owner}
    sheet |= {"ac": ArmorClass(18, 12, 16), "weapons": _WEAPONS, "defenses": Defenses(reductions=(Reduction(1),))}
    heroes = (
        hero(id=n, name=f"Hero {n}", active=bool(owner) and n == 1, effects=tuple(map(effect, range(effects))), **sheet)
        for n in range(1, characters + 1)
    )
    return Table(characters=tuple(heroes), next_id=10**6)


def built_party(classes, level, effects=()):
    """Hero 1 and on, as the guided builder proposes them, with hit points enough never to fall."""
    play = playing(seed=1)
    play.update(next_id=1)
    for number, name in enumerate(classes, 1):
        made = make_proposed(play, f"Hero {number}", name, level, owner=GM)
        play.put(replace(made, max_hp=limits.HIT_POINTS))
        for effect in effects:
            use(play, catalogue.action(effect), made.id)  # With no level given, it lasts through a rest.
    return play.table


def file_of(table):
    return archive.write(SERVER, table, [])[0]


def crowded_file(**sizes):
    return file_of(crowd(**sizes))


def skirmish(heroes=4, foes=("Ogre", "Ogre", "Bugbear", "Bugbear", "Gnoll", "Gnoll")):
    """Sixth-level fighters against SRD monsters: an even fight, which is the longest kind."""
    sheet = {"fort": 7, "ref": 3, "will": 2, "max_hp": 49, "levels": levels("fighter 6"), "owner": GM}
    sheet |= {"ac": ArmorClass(18, 12, 16), "weapons": _WEAPONS}
    party = [hero(id=n, name=f"Hero {n}", active=n == 1, **sheet) for n in range(1, heroes + 1)]
    npcs = [replace(monsters.find(kind, f"{kind} {n}"), id=heroes + n) for n, kind in enumerate(foes, 1)]
    return Table(characters=(*party, *npcs), next_id=10**6)
