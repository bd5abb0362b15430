import json
from collections import Counter, defaultdict
from importlib import resources
from itertools import product

import pytest

from bot.analysis.odds import outcomes
from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.defenses import Defenses, Regeneration
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled, SwingsLeft
from bot.model.settings import Settings, System, Timing
from bot.model.stats import ABILITIES, ArmorClass, Stat
from bot.model.use import Use
from bot.model.weapon import Attack, DamageDice, Poison, PoisonDamage
from bot.parse.attacks import weapons
from bot.parse.levels import levels
from bot.rules import validate
from bot.rules.actions import building
from bot.rules.play import Play
from bot.rules.stats import totals
from bot.rules.stats.figures import Circumstances, stat
from bot.srd import monsters
from bot.store import documents
from bot.views import outcome
from bot.views.visibility import Scene
from tests.support.harness import LoadedDice
from tests.support.paths import NeedsDie, Path
from tests.support.tables import dr, effect, hero, playing, swing


def volley(line, *, full=True, **situation):
    [weapon] = weapons(line)
    return building.attack(weapon, ActionKind.FULL_ATTACK if full else ActionKind.ATTACK), situation


def attack(play, order):
    return swing(play, order[0], **order[1])


def dummy(ac=18, **sheet):
    return hero(2, "Dummy", **{"max_hp": 1_000, "ac": ArmorClass(ac)} | sheet)


@pytest.mark.parametrize(
    ("bonus", "ac", "threat", "times"), [(11, 18, 19, 2), (0, 19, 15, 3), (0, 40, 18, 4), (30, 10, 20, 2)]
)
def test_all_400_pairs_of_attack_and_confirmation_faces(bonus, ac, threat, times):
    order = volley(f"Stick +{bonus} (7/{threat}-20/x{times})".replace("20-20/", ""))
    lands = {face: face == 20 or (face > 1 and face + bonus >= ac) for face in range(1, 21)}
    for first, second in product(lands, repeat=2):
        expected = 7 * lands[first] * (times if first >= threat and lands[second] else 1)
        assert attack(playing(hero(), dummy(ac), faces=[first, second]), order).health.damage == expected


@pytest.mark.parametrize(
    ("line", "score", "change", "to_hit", "dealt"),
    [
        ("Longsword +0 (10)", 16, 4, 2, 12),
        ("Greataxe +0 (10)", 16, 4, 2, 13),
        ("Greataxe +0 (10)", 16, 2, 1, 12),
        ("Greataxe +0 (10)", 12, -6, -3, 7),
        ("Greataxe +0 (10)", None, 4, 2, 13),
        ("Javelin +0 ranged (10)", 16, 4, 0, 12),
        ("Longbow +0 (10)", 16, 4, 0, 10),
        ("Ray +0 ranged touch (10 fire)", 16, 4, 0, 10),
    ],
)
def test_strength_moves_melee_attack_and_damage(line, score, change, to_hit, dealt):
    strong = hero(abilities=((Stat.STR, score),) * bool(score), effects=(effect("Might", str=change),))
    play = playing(strong, hero(2, "Dummy", ac=ArmorClass(5, 5)), faces=[15])
    assert attack(play, volley(line)).health.damage == dealt
    assert of_kind(AttackRolled, play.events)[0].die.bonus == to_hit


@pytest.mark.parametrize(
    ("line", "sheet", "lethal", "nonlethal"),
    [
        ("Longsword +9 (7 plus 3 fire)", {}, 3, 7),
        ("Sap +9 (7 plus 3 fire plus 4 sneak)", {}, 3, 11),
        ("Merciful longsword +9 (7 plus 3 fire)", {}, 0, 10 + 4),  # With its own d6.
        ("Ray +9 ranged (7 cold plus 2 cold plus 3 fire)", {}, 3, 9),
        ("Longsword +9 (7 plus 3 fire)", {"defenses": dr(5)}, 3, 2),
        ("Longsword +9 (7 plus 3 fire)", {"unliving": True}, 3, 0),
        ("Longsword +9 (7)", {"unliving": True}, 0, 0),
        (
            "Club +9 (7 plus 3 fire plus 2 cold)",
            {"defenses": Defenses(regeneration=Regeneration(5, (("fire",),)))},
            3,
            9,
        ),
    ],
)
def test_a_nonlethal_attack_leaves_its_added_energy_lethal(line, sheet, lethal, nonlethal):
    target = totals.entered(dummy(**sheet), ac=ArmorClass(10, 10))
    health = attack(playing(hero(), target, faces=[15, 4]), volley(line, nonlethal=True, flat_footed=True)).health
    assert (health.damage, health.nonlethal) == (lethal, nonlethal)


@pytest.mark.parametrize("line", ["Dagger +9 (7 plus 4 sneak)", "Ray +9 ranged (7 fire plus 4 sneak)"])
def test_concealment_stops_the_sneak_dice_saved_with_any_weapon(line):
    blurred = totals.entered(dummy(effects=(effect("Blur", miss_chance=20),)), ac=ArmorClass(10, 10))
    assert attack(playing(hero(), blurred, faces=[15, 100]), volley(line)).health.damage == 7


def test_a_critical_multiplies_the_bonus_from_effects_and_doubles_ability_damage_but_not_extra_dice():
    play = playing(hero(effects=(effect("Song", damage=2),)), dummy(abilities=((Stat.STR, 18),)), faces=[20, 20, 4])
    hurt = attack(play, volley("Pick +0 (5/x4 plus 1d6 fire plus 1 Str)"))
    assert (hurt.health.damage, hurt.health.lost("str")) == (4 * 7 + 4, 2)


@pytest.mark.parametrize(("percentile", "dealt"), [(20, 0), (21, 7)])
def test_the_highest_miss_chance_comes_after_the_hit_and_stops_sneak_dice(percentile, dealt):
    blurred = dummy(effects=(effect("Blur", miss_chance=20), effect("Fog", miss_chance=10)))
    order = volley("Stick +11 (7)", extra=(DamageDice(bonus=50, kind="sneak"),))
    assert attack(playing(hero(), blurred, faces=[10, percentile]), order).health.damage == dealt


@pytest.mark.parametrize(
    ("how", "expected"),
    [
        ({}, 18 + 4 + 1 + 2 + 2),
        ({"touch": True}, 12 + 1 + 2 + 2),
        ({"denied": True}, 16 + 4 + 2),
        ({"touch": True, "denied": True}, 10 + 2),
        ({"denied": True, "helpless": True}, 16 + 4 + 2 - 5 - 4),
    ],
)
def test_each_kind_of_ac_keeps_its_own_bonuses(how, expected):
    bonuses = [effect(kind, type=kind, ac=n) for kind, n in (("armor", 4), ("dodge", 1), ("deflection", 2))]
    wearer = hero(ac=ArmorClass(18, 12, 16), abilities=((Stat.DEX, 14),), effects=(*bonuses, effect("Cat", dex=4)))
    assert stat(wearer, Stat.AC, Circumstances(attack=Attack(name="Club"), **how)).value == expected


def test_every_monsters_every_routine_runs_against_a_dummy():
    target = dummy(10, max_hp=10_000, ref=5, levels=levels("100"), abilities=tuple((each, 200) for each in ABILITIES))
    target, armed = totals.entered(target, ac=ArmorClass(10, 10, 10)), 0
    for name in monsters.search(""):
        creature = replace(monsters.find(name), id=1)
        armed += bool(creature.weapons)
        for weapon, full in product(creature.weapons, (False, True)):
            play = playing(creature, target, seed=name)
            order = building.attack(weapon, ActionKind.FULL_ATTACK if full else ActionKind.ATTACK)
            swing(play, order)
            rolled = sum(bool(each.die) for each in of_kind(AttackRolled, play.events))
            left = sum(each.count for each in of_kind(SwingsLeft, play.events))
            printed = sum(strike.count * len(strike.bonuses) for strike in weapon.routine)
            assert not full or rolled + left == printed, name
            validate.verify(documents.read(documents.encoded(play.table).encode()).table)
            reply = outcome.announce(Scene(play.table), documents.events_in(documents.of_events(play.events)), 1, 1)
            assert sum(map(len, reply.embeds)) <= 6_000
    rows = map(
        json.loads, resources.files("bot.srd").joinpath("data", "monsters.jsonl").read_text("utf-8").splitlines()
    )
    assert armed == sum("hp" in row and bool(row.keys() & {"attack", "full_attack", "breath"}) for row in rows)


VENOM = Poison(name="Venom", dc=20, initial=PoisonDamage(parts=(DamageDice(1, 2, 1, "con"),)))
CASES = {
    "iteratives and a critical": ("Axe +3/-2 (3/x3)", {}, None),
    "defences and concealment": (
        "Stick +3 (1d2+4 plus 1 fire)",
        {"defenses": dr(2), "effects": (effect("Blur", miss_chance=50),)},
        None,
    ),
    "nonlethal with fire": ("Sap +3 (2 plus 1d2+4 fire)", {}, None),
    "nonlethal with fire, against the unliving": ("Sap +3 (2 plus 1d2+4 fire)", {"unliving": True}, None),
    "poison": ("Sting +3 (4)", {}, VENOM),
    "ability damage": ("2 claws +3 (2 plus 1 Con)", {}, None),
}
TRAUMA = {"system": System.TRAUMA, "damage_per_check": 9}
SETTINGS = [{}, {"system": System.STANDARD}, TRAUMA, TRAUMA | {"timing": Timing.ATTACK}]


@pytest.mark.parametrize("settings", SETTINGS)
@pytest.mark.parametrize("case", CASES)
def test_the_odds_equal_enumeration(case, settings):
    line, sheet, venom = CASES[case]
    [weapon] = weapons(line)
    weapon = replace(weapon, routine=tuple(replace(each, poison=venom) for each in weapon.routine))
    order = building.attack(weapon, ActionKind.FULL_ATTACK), {}
    target = dummy(12, max_hp=6, fort=4, levels=levels("2"), abilities=((Stat.CON, 10),), **sheet)

    def played(dice):
        play = Play(playing(hero(), target, **settings).table, dice, 1)
        return play.system.condition(attack(play, order)), play.events

    computed = outcomes.of_use(Settings(**settings), Use(order[0]), hero(), target).results[0].at_once
    assert {end: p for end, p in computed.items() if p} == pytest.approx(enumerated(played), abs=1e-12)


def enumerated(played, faces=()):
    """Plays every sequence of faces. Those that tell the same story, however the rest fall, are followed once."""
    try:
        return Counter({played(Path(*faces))[0]: 1.0})
    except NeedsDie as need:
        [sides] = need.args
    ends = Counter()
    for face, count in alike(played, faces, sides):
        ends.update({end: chance * count / sides for end, chance in enumerated(played, (*faces, face)).items()})
    return ends


def alike(played, faces, sides):
    def story(face, filler):
        _, events = played(Filled(*faces, face, filler=filler))
        return tuple(
            (
                type(e),
                getattr(e, "result", 0),
                getattr(e, "dealt", 0),
                getattr(e, "amount", 0),
                getattr(e, "condition", 0),
            )
            for e in events
        )

    groups = defaultdict(list)
    for face in range(1, sides + 1):
        groups[story(face, 1), story(face, 100)].append(face)
    return [(group[0], len(group)) for group in groups.values()]


class Filled(LoadedDice):
    def __init__(self, *faces, filler):
        super().__init__(*faces)
        self.filler = filler

    def roll(self, sides):
        return super().roll(sides) if self.faces else min(self.filler, sides)


@pytest.mark.parametrize(("name", "drained"), [("Wight", 1), ("Vampire Spawn", 1), ("Devourer", 1), ("Spectre", 2)])
@pytest.mark.parametrize(("faces", "times"), [([15], 1), ([20, 15], 2)])
def test_the_srds_undead_drain_levels_and_twice_as_many_on_a_critical(name, drained, faces, times):
    undead = replace(monsters.find(name), id=1)
    order = building.attack(undead.weapons[0]), {}
    victim = totals.entered(dummy(levels=levels("9")), ac=ArmorClass(10, 10))
    assert attack(playing(undead, victim, faces=faces, seed=1), order).health.lost("negative levels") == drained * times


def test_a_drain_with_no_figure_is_said_not_to_be_applied():
    play = playing(hero(), dummy(10), faces=[15])
    attack(play, volley("Slam +5 (4 plus energy drain)"))
    reply = outcome.announce(Scene(play.table), play.events, 1, 1)
    assert "not applied, for the GM: energy drain" in str([embed.to_dict() for embed in reply.embeds])
