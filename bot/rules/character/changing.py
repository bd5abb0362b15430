"""Moving stored totals when a level, feat, score or item changes. `totals.edited` would keep them as they are."""

from collections.abc import Mapping

from bot.core import limits
from bot.core.value import replace
from bot.model.character import Character
from bot.model.stats import SAVES, Stat, ac_written
from bot.model.weapon_text import weapon_written
from bot.rules.crafting import checks
from bot.rules.play import Play
from bot.rules.stats import abilities, classes, daily_uses, feats, totals, weapon_lines

UNKNOWN_HIT_DIE = 8
_TOUGHNESS = 3
_TOTALS = {Stat.BASE_ATTACK: "Base attack", Stat.GRAPPLE: "Grapple", **SAVES, Stat.INIT: "Initiative"}


def usual_face(die: int) -> int:
    return die // 2 + 1


def from_a_die(character: Character, face: int) -> int:
    return max(1, face + abilities.modifier(dict(character.abilities).get(Stat.CON) or 10))


def usual_hit_points(character: Character) -> int:
    """The first die in full, then half of each plus one. A die of no known class counts as a d8."""
    levels = character.levels
    dice = [each.hit_die for name, n in levels.classes if (each := classes.figures_of(levels, name)) for _ in range(n)]
    dice += [UNKNOWN_HIT_DIE] * (levels.level - len(dice))
    faces = (dice[0], *map(usual_face, dice[1:]))
    return sum(from_a_die(character, face) for face in faces) + _TOUGHNESS * feats.times_taken(character, "Toughness")


def hit_point_parts(character: Character) -> dict[str, int]:
    """What their own maximum is made of, before items and effects."""
    con = abilities.modifier(dict(character.abilities).get(Stat.CON) or 10) * character.levels.level
    toughness = _TOUGHNESS * feats.times_taken(character, "Toughness")
    return {"hit dice": (character.max_hp or 0) - con - toughness, "Con": con, "Toughness": toughness}


def with_more_hit_points(character: Character, more: int) -> Character:
    if character.max_hp is None:
        return character
    return replace(character, max_hp=max(1, min(limits.HIT_POINTS, character.max_hp + more)))


def moved(before: Character, after: Character) -> Character:
    """`after`, with what is stored as a total moved too: hit points, typed attack lines and open jobs."""
    alike = replace(after, levels=before.levels)  # A level's own die is for the caller to add.
    after = with_more_hit_points(after, usual_hit_points(alike) - usual_hit_points(before))
    return checks.with_jobs_in_step(before, weapon_lines.moved(before, after))


def conformed(play: Play, before: Character, after: Character) -> Character:
    """Their current hit points follow a new maximum, but an edit never knocks anyone out."""
    return after if after.dead or play.system.missing(after) else play.system.conform(before, after)


def arrows(was: Mapping[str, str], now: Mapping[str, str]) -> list[str]:
    """Like "AC 15 → 17", for each figure that both have and that differs."""
    return [f"{name} {was[name]} → {figure}" for name, figure in now.items() if was.get(name, figure) != figure]


def differences(before: Character, after: Character) -> list[str]:
    """Each figure that is not as it was, in words for a card."""
    was, now = _figures(before), _figures(after)
    found = arrows(was, now)
    found += (f"{name} {figure}" for name, figure in now.items() if name not in was)
    old, new = ({(each.name, each.rank) for each in classes.gained(c.levels)} for c in (before, after))
    for heading, features in (("Gains", new - old), ("Loses", old - new)):
        named = {name for name, _ in features} - {"Bonus feat", "Sneak attack", *daily_uses.of(after)}
        if named and (heading == "Gains") == (after.levels.level > before.levels.level):
            found.append(f"{heading}: {', '.join(sorted(named))}")
    lines, new_lines = (weapon_lines.of(replace(each, effects=())) for each in (before, after))
    found += [weapon_written(each) for each in new_lines if each not in lines][:2]
    return [each[:300] for each in found]


def _figures(character: Character) -> dict[str, str]:
    plain, held = character.unaffected(), totals.of(character)
    found = {"Hit points": str(abilities.hit_points_as_worn(character) or "")}
    found |= {name: f"{total:+}" for key, name in _TOTALS.items() if (total := getattr(held, key)) is not None}
    found["AC"] = ac_written(held.ac) if held.ac else ""
    found["Sneak attack"] = f"{dice}d6" if (dice := classes.sneak_dice(plain)) else ""
    found |= {name: daily_uses.written(name, count) for name, count in daily_uses.of(plain).items() if count}
    return {name: figure for name, figure in found.items() if figure}
