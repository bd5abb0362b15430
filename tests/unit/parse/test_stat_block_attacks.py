"""Attack lines as stat blocks print them."""

import pytest

from bot.model.weapon import Poison
from bot.model.weapon_text import part_written
from bot.parse.attacks import from_stat_block
from tests.support.attacks import MONSTERS

MISPRINTED = {"Greater Barghest": "Bite +13 melee (1d8+5", "Earth Elemental, Greater": "2 slams +23 melee (2d10+10) 2"}
VENOM = Poison(name="Venom", dc=14)


def figures(strike):
    parts = [part_written(part).split()[0] for part in (strike.damage, *strike.extra) if part]
    return strike.count, strike.bonuses, parts, strike.threat, strike.multiplier, strike.ranged, strike.touch


def listed_figures(entry):
    parts = [each["damage"] for each in (entry, *entry.get("extra", ())) if "damage" in each]
    parts += [entry["rider"].split()[0]] if entry.get("rider", " ")[0].isdigit() else []
    critical = entry.get("threat", 20), entry.get("multiplier", 2)
    return entry.get("count", 1), tuple(entry["bonuses"]), parts, *critical, "ranged" in entry, "touch" in entry


@pytest.mark.parametrize("name", [name for name, row in MONSTERS.items() if "lines" in row and name not in MISPRINTED])
def test_srd_lines_give_the_listed_figures(name):
    row = MONSTERS[name]
    weapons, skipped = from_stat_block(*row["lines"])
    assert not skipped
    routines = [list(map(figures, weapon.routine)) for weapon in weapons]
    spare_singles = [[entry] for entry in row["attack"][len(row["full_attack"]) :]]
    assert routines == [list(map(listed_figures, routine)) for routine in row["full_attack"] + spare_singles]
    for weapon, entry in zip(weapons, row["attack"], strict=True):
        _, bonuses, *rest = figures(weapon.routine[0])
        assert (figures(weapon.single) if weapon.single else (1, bonuses[:1], *rest)) == listed_figures(entry)


@pytest.mark.parametrize(("name", "misprint"), MISPRINTED.items())
def test_a_misprint_is_named_and_the_other_line_kept(name, misprint):
    weapons, (note,) = from_stat_block(*MONSTERS[name]["lines"])
    assert len(weapons) == 1 and misprint in f"{note.text}: {note.why}"


def shape(single, full):
    weapons, skipped = from_stat_block(single, full)
    return [[strike.name for strike in weapon.routine] for weapon in weapons], len(skipped)


@pytest.mark.parametrize(
    ("single", "full", "routines", "skipped"),
    [
        ("", "", [], 0),
        ("Attack: —", "None", [], 0),
        ("Bite +3 (1d4) or club +3 (1d6)", "", [["Bite"], ["Club"]], 0),
        ("Bite +3 (1d4) or club +3 (1d6)", "Club +3/–2 (1d6)", [["Club"], ["Bite"]], 0),
        ("", "**Melee** kama +4 (1d6), sai +4 (1d4)\nRanged spines +2 (1d4)", [["Kama", "Sai"], ["Spines"]], 0),
        (
            "",
            "Melee club +4 (1d6) or\n  slam +4 (1d4) or longbow +2\nranged (1d8)",
            [["Club"], ["Slam"], ["Longbow"]],
            0,
        ),
        ("", "gore +9 (1d8) and sting +6 (1d6+) and bite +4 (1d4)", [["Gore", "Bite"]], 1),
        ("", "kama +4 (1d6), sai +4 (1d4)", [["Kama"], ["Sai"]], 1),
        ("", "Melee weapon Glaive +9/+4 (1d10/20/x3) and Sickle +9/+4 (1d6)", [["Glaive"], ["Sickle"]], 1),
        ("", " or ".join(f"Axe +{bonus} (1d8)" for bonus in range(18)), [["Axe"]] * 16, 2),
        ("x" * 5_000, "Bite +3 (1d4)", [["Bite"]], 1),
    ],
)
def test_layouts(single, full, routines, skipped):
    assert shape(single, full) == (routines, skipped)


def test_a_ranged_heading_reaches_every_alternative_under_it():
    weapons, _ = from_stat_block("", "Melee dagger +2 (1d4)\nRanged club +3 (1d6) or dagger +3 (1d4)")
    assert [(w.name, w.routine[0].thrown) for w in weapons] == [
        ("Dagger", False),
        ("Club", True),
        ("Dagger (ranged)", True),
    ]


def test_a_creature_lends_its_qualities_and_poison():
    line = "Whip +9 melee (1d4) and sting +4 melee (1d6 plus poison plus disease)"
    (weapon,), _ = from_stat_block("", line, natural_qualities=("magic", "evil"), poison=VENOM)
    whip, sting = weapon.routine
    assert (whip.qualities, whip.poison, whip.nonlethal) == (("evil",), None, False)
    assert (sting.qualities, sting.poison, sting.riders) == (("magic", "evil"), VENOM, ("disease",))
