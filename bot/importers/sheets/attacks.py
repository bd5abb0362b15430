"""A sheet's weapon boxes, written out as attack lines for the one reader of those."""

import re
from collections.abc import Iterator, Sequence

from bot.core import limits, names
from bot.core.armory import table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.sheets import cells
from bot.importers.sheets.transcript import AttackRow
from bot.model.weapon import Weapon
from bot.parse.attacks import parts
from bot.parse.attacks.arsenal import gathered
from bot.parse.attacks.routines import Failure, read_line
from bot.parse.attacks.text import DICE, masked, normalized
from bot.rules.character.record import Entry, Skip

_MOST_TRIED = 100
_PLACEHOLDER = re.compile(r"(?:weapon|attack)(?: name)? ?[0-9]*")
_COUNT = re.compile(r"^([0-9]{1,3}) ?x? (?!hand)| \(?x ?([0-9]{1,3})\)?(?= |$)| \(([0-9]{1,3})\)$", re.IGNORECASE)
_BOTH_REACHES = re.compile(r" \((?:melee|ranged)(?: or |/)(?:melee|ranged)(?: touch)?\)", re.IGNORECASE)
_ENHANCEMENT = re.compile(r",? ?\+ ?([0-9]{1,2})(?:/\+[0-9]{1,2})?(?![0-9])")
_BONUSES = r"[+-]?[0-9]{1,3}(?:/[+-]?[0-9]{1,3})*"
_BONUS_BOX = re.compile(rf"({_BONUSES})((?: melee| ranged| thrown)?(?: touch)?)(?: ?x ?([0-9]{{1,2}}))?")
_CRITICAL = re.compile(r"(?:(1[0-9]|20)(?: ?- ?20|\+)?)?[/,; (]*(?:[x*] ?([0-9])|([0-9]) ?x|(?<=/)([0-9]))?\)?")
_WORKING = re.compile(r" ?\((?=[^d]*\b(?:str|dex|enh|ench))(?:[^()]|\([^()]*\))*\)$")
_FLAT_SUM = re.compile(rf"({DICE})((?: ?[+-] ?[0-9]{{1,4}}(?![0-9]*d)){{2,}})(?=$| ?[+,]| plus )")


def read(attacks: Sequence[AttackRow | str]) -> tuple[tuple[Weapon, ...], list[Skip], list[str]]:
    """The weapons, what could not be read, and notes on what was."""
    weapons: list[Weapon] = []
    notes: list[str] = []
    skipped: list[Skip] = []
    distinct = list(dict.fromkeys(attacks))
    for attack in distinct[:_MOST_TRIED]:
        what = names.quoted(attack if isinstance(attack, str) else attack.name)
        try:
            found = [each for line in _lines(attack) for each in _weapons(line, notes)]
        except Refusal as why:
            if isinstance(attack, AttackRow) and not attack.bonus and _has_a_line(attack.name, weapons):
                continue  # The same weapon again, in a list of gear.
            skipped.append(Skip(Entry.WEAPONS, what, str(why)))
            continue
        for weapon in (each for each in found if all(each.routine != held.routine for held in weapons)):
            if len(weapons) < limits.WEAPONS:
                weapons.append(replace(weapon, name=_free_name(weapon, weapons)))
            else:
                skipped.append(Skip(Entry.WEAPONS, what, f"a sheet holds {limits.WEAPONS} weapons"))
    if untried := len(distinct[_MOST_TRIED:]):
        skipped.append(Skip(Entry.WEAPONS, f"{untried:,} more", f"a sheet holds {limits.WEAPONS} weapons"))
    return tuple(weapons), list(dict.fromkeys(skipped)), notes


def _has_a_line(name: str, weapons: Sequence[Weapon]) -> bool:
    arm = table.arm_named(name)
    return arm.listed and any(table.arm_named(each.name).name == arm.name for each in weapons)


def kept_apart(line: Failure) -> str:
    return f"{names.quoted(line.text)} are kept as separate attacks: {line.why}."


def _weapons(line: str, notes: list[str]) -> tuple[Weapon, ...]:
    reading = read_line(line, printed=False)
    if unread := [each for each in reading.failures if not (each.kept_apart and reading.routines)]:
        raise Refusal(unread[0].why)
    notes += map(kept_apart, reading.failures)
    return gathered(reading.routines, own_wording=True)


def _free_name(weapon: Weapon, held: Sequence[Weapon]) -> str:
    taken = {names.key(each.name) for each in held}
    stem, opener = weapon.name[: limits.NAME_LENGTH - 9].rstrip(), weapon.routine[0]
    reach = "thrown" if opener.thrown else "ranged" if opener.ranged else "melee"
    differs = any(names.key(e.name) == names.key(weapon.name) and e.routine[0].ranged != opener.ranged for e in held)
    choices = [weapon.name, *[f"{stem} ({reach})"] * differs, *(f"{stem} {n}" for n in range(2, limits.WEAPONS + 2))]
    return next(name for name in choices if names.key(name) not in taken)


def _lines(attack: AttackRow | str) -> Iterator[str]:
    """One, or two where a box holds a melee and a ranged bonus."""
    if isinstance(attack, str):
        yield attack
        return
    if _PLACEHOLDER.fullmatch(names.key(attack.name)):
        raise Refusal("it is a placeholder")
    name, count = _name_and_count(attack.name)
    effects = [_damage(attack, name), _critical(attack.critical), "two-handed" * attack.two_handed]
    box = re.sub(r"(?<=[+-]) | ?(/) ?", r"\1", cells.total_of(normalized(attack.bonus)))
    for bonus in re.split(r"(?<=[a-z])(?:/|, | or )", box):
        if not (found := _BONUS_BOX.fullmatch(bonus)):
            raise Refusal("it has no attack bonus" if cells.is_empty(bonus) else f"its bonus is {names.quoted(bonus)}")
        swings = [int(each) for each in found[1].split("/")]
        if any((swing - swings[0]) % 5 for swing in swings):
            raise Refusal(f"{found[1]} are not iterative attacks")
        times = int(found[3] or count)
        reach = found[2] if found[2].strip() not in ("", "touch") else f"{attack.reach}{found[2]}"
        bonuses = "/".join(f"{swing:+}" for swing in swings)
        yield f"{f'{times} ' * (times > 1)}{name} {bonuses} {reach} ({', '.join(filter(None, effects))})"


def _name_and_count(written: str) -> tuple[str, int]:
    """Two claws are two attacks, but two daggers are what is in the belt."""
    name, count = _BOTH_REACHES.sub("", normalized(written)), 1
    if counted := _COUNT.search(name):
        name = name[: counted.start()] + name[counted.end() :]
        count = int(next(filter(None, counted.groups()))) if table.arm_named(name).natural else 1
    # Tools put the enhancement after the name, where it would be taken for the attack bonus.
    if (plus := _ENHANCEMENT.search(masked(name))) and plus.start():
        name = f"+{plus[1]} {name[: plus.start()]}{name[plus.end() :]}"
    return name, count


def _damage(attack: AttackRow, name: str) -> str:
    damage = _WORKING.sub("", normalized(attack.damage).lower())
    if cells.is_empty(damage):
        raise Refusal("it has no damage")
    if not re.match(rf"{DICE}|[0-9]", damage):
        raise Refusal(f"its damage is {names.quoted(attack.damage)}")
    damage = _FLAT_SUM.sub(_summed, damage)
    # A listed weapon has its own kind of damage. Any other takes the file's.
    if not table.arm_named(name).listed and re.fullmatch(r"[0-9d +-]+", damage) and damage.count("d") < 2:
        form = re.sub(r"\b(?:and|or)\b|[/,&]", " ", names.key(attack.form))
        letters = " ".join(form) if re.fullmatch(r"[bps ]+", form) else form
        return f"{damage} {parts.kind_named(' '.join(letters.split())) or ''}".strip()
    return damage


def _summed(damage: re.Match[str]) -> str:
    terms = re.findall(r"[+-][0-9]+", damage[2].replace(" ", ""))
    return f"{damage[1]}{sum(map(int, terms)):+}"


def _critical(box: str) -> str:
    if cells.is_empty(box):
        return ""
    if not (found := _CRITICAL.fullmatch(names.key(box).replace("×", "x"))):
        raise Refusal(f"its critical is {names.quoted(box)}")
    threat = found[1] and ("20" if found[1] == "20" else f"{found[1]}-20")
    times = found[2] or found[3] or found[4]
    return ", ".join(f"crit {figure}" for figure in (threat, times and f"x{times}") if figure)
