"""A line cut into its alternatives, and each of those into its attacks."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.core import limits
from bot.core.armory import table
from bot.model.weapon import Attack
from bot.parse.attacks import strikes
from bot.parse.attacks.text import FLAGS, Unreadable, masked, normalized, split_outside_brackets

_NO_ATTACK = ("-", "none")
_JOINT = re.compile(r"(?:[,;] ?)?(?<![^ ,;)])(?:and|or|&)(?!\S)|[,;]", FLAGS)
_FIELD = re.compile(r"(?:full[ -])?(?:attacks?|atk)(?: ?[:|] ?| (?=[a-z]|\d+ [a-z]))(?!melee|ranged|of )", FLAGS)
_HEADING = re.compile(r"(melee|ranged)(?: weapon)?(?: ?: ?| )", FLAGS)
# Only with its capital, since a wrapped line may as well begin "ranged (1d8)".
_HEADING_ON_A_NEW_LINE = re.compile(r"\n[ \t*]{0,8}(?=(?:Melee|Ranged)\b(?! ?(?:[Tt]ouch ?)?\())")
_MORE_OF_THE_LAST = re.compile(
    r"\(|d?\d+(?:d\d|$|[-/+x]| ?ft\b)|d\d|x ?\d|crit|plus |damage|dmg|melee$|ranged$|touch$", FLAGS
)


@dataclass
class _Alternative:
    ranged: bool | None  # What the Melee or Ranged heading over it says.
    attacks: list[str] = field(default_factory=list)
    joints: set[str] = field(default_factory=set)


class Failure(NamedTuple):
    text: str
    why: str
    kept_apart: bool = False  # Its attacks were read, but not as one routine.


@dataclass
class LineReading:
    routines: list[tuple[Attack, ...]] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)


def read_line(line: str, *, printed: bool) -> LineReading:
    """Whatever can be read. Attacks that may not belong together are kept apart, with a failure that says so."""
    reading = LineReading()
    if len(line) > limits.ATTACK_LINE_LENGTH:
        reading.failures.append(Failure(line, f"it has more than {limits.ATTACK_LINE_LENGTH:,} characters"))
        return reading
    alternatives = _alternatives(normalized(_HEADING_ON_A_NEW_LINE.sub(" or ", line)).strip("| "), printed=printed)
    alone = sum(len(each.attacks) for each in alternatives) == 1
    for alternative in alternatives:
        routine = []
        for attack in alternative.attacks:
            try:
                routine.append(strikes.read_strike(attack, ranged=alternative.ranged, alone=alone, printed=printed))
            except Unreadable as why:
                reading.failures.append(Failure(attack, str(why)))
        commas_join = alternative.ranged is not None or len(alternatives) > 1 or "and" in alternative.joints
        if doubt := _doubt(routine, alternative.joints, commas_join=commas_join, printed=printed):
            reading.failures.append(Failure(", ".join(alternative.attacks), doubt, kept_apart=True))
            reading.routines += [(strike,) for strike in routine if _swings(strike) <= limits.STRIKES]
        elif routine:
            reading.routines.append(tuple(routine))
    return reading


def _swings(strike: Attack) -> int:
    return strike.count * max(len(strike.bonuses), 1)


def _doubt(routine: list[Attack], joints: set[str], *, commas_join: bool, printed: bool) -> str | None:
    if len(routine) > limits.ROUTINE or sum(map(_swings, routine)) > limits.STRIKES:
        return f"a routine holds at most {limits.ROUTINE} attacks and {limits.STRIKES} swings"
    if len(routine) < 2:
        return None
    arms = [table.arm_named(strike.name) for strike in routine]
    mixed = len({strike.ranged for strike in routine}) > 1
    several_wielded = sum(not arm.natural for arm in arms) > 1
    if ";" in joints or ("," in joints and (mixed or (several_wielded and not commas_join))):
        return "it is not clear whether these are one routine (“and”) or alternatives (“or”)"
    # Some character builders put "and" between everything that is carried.
    needing_a_hand = {arm for arm in arms if (arm.held and "armor" not in arm.words) or "unarmed" in arm.words}
    if printed and len(needing_a_hand) > 1 and any(arm.two_handed for arm in needing_a_hand):
        return "a two-handed weapon leaves no hand for the rest of this routine"
    return None


def _alternatives(line: str, *, printed: bool) -> list[_Alternative]:
    # A block's tab may stand for the colon, but a player's "Attack dog" is a name.
    if (label := _FIELD.match(line)) and (printed or ":" in label[0]):
        line = line[label.end() :]
    if line.lower() in _NO_ATTACK:
        return []
    alternatives: list[_Alternative] = []
    for joint, attack in _attacks(line):
        heading = _HEADING.match(attack)
        if not alternatives or joint == "or" or (heading and joint in (",", ";")):
            alternatives.append(_Alternative(alternatives[-1].ranged if alternatives else None))
        else:
            alternatives[-1].joints.add(joint)
        if heading and not alternatives[-1].attacks:
            alternatives[-1].ranged = heading[1].lower() == "ranged"
            attack = attack[heading.end() :]
        alternatives[-1].attacks.append(attack)
    return alternatives


def _attacks(line: str) -> list[tuple[str, str]]:
    """Each attack with the joint before it. Commas also fall inside a name, and among loosely typed figures."""
    attacks: list[tuple[str, str]] = []
    pending = ""
    for written, piece in split_outside_brackets(_JOINT, line):
        joint = written.lstrip(",; ").replace("&", "and") or written
        joint, pending = "or" if pending == "or" else joint, ""
        if not piece:
            pending = joint
        elif attacks and _continues(attacks[-1][1], joint, piece):
            before, last = attacks.pop()
            attacks.append((before, f"{last} and {piece}" if joint == "and" else f"{last}, {piece}"))
        else:
            attacks.append((joint, piece))
    if pending in ("and", "or"):
        attacks.append((pending, pending))  # The line was cut short, which must not pass unnoticed.
    return attacks


def _continues(last: str, joint: str, piece: str) -> bool:
    if joint == "or":
        return False
    if not strikes.has_figures(last):
        return joint == ","
    if strikes.has_bonus(piece):
        return False
    if _MORE_OF_THE_LAST.match(piece):
        return True
    # With no brackets to close them, the riders and remarks run on.
    open_ended = " plus " in masked(last).lower() or (joint != "and" and not last.endswith(")"))
    return open_ended and not strikes.has_figures(piece) and not table.arm_named(piece).listed
