"""The options of /attack that are typed as text."""

import re
import unicodedata

from bot.core import dice, limits, names
from bot.core.dice import Dice, Term
from bot.core.refusal import Refusal
from bot.model.use import Tactic
from bot.model.weapon import DamageDice
from bot.parse.dice import amounts

_TACTICS = {each.replace(" ", ""): each for each in Tactic} | {
    spelling: tactic
    for tactic, spellings in {
        Tactic.CHARGE: "charging",
        Tactic.FLANKING: "flank flanked",
        Tactic.DEFENSIVE: "defensively fightdefensively fightingdefensively",
        Tactic.SMITE: "smiteevil smitegood",
        Tactic.POINT_BLANK: "pointblankshot pbs",
        Tactic.INTO_MELEE: "shootingintomelee",
        Tactic.FLURRY: "flurryofblows",
        Tactic.TWO_WEAPONS: "twoweapon twoweaponfighting twf 2weapons",
        Tactic.TWO_HANDS: "twohanded 2hands 2handed",
        Tactic.OPPORTUNITY: "attackofopportunity aoo",
    }.items()
    for spelling in spellings.split()
}
_ELSEWHERE = dict.fromkeys(("power", "pa"), "Power Attack has its own option, power.") | {
    "sneak": "Sneak attack is added by itself, against a foe who is flanked or flat-footed.",
    "higher": "Higher ground is an effect: /effect add.",
}
_EXPERTISE = re.compile(r"(?:combat)?expertise([0-9]{0,2})")
_MOST_WORDS = 4  # In one tactic's name.
TACTIC_NAMES = (*map(str, Tactic), "expertise 3")


def tactics(text: str) -> tuple[tuple[Tactic, ...], int]:
    """With the figure of any Combat Expertise. Commas between them may be left out."""
    words = [each for each in re.findall(r"[^\W_]+", names.key(text[:500])) if each != "and"]
    found, figures = [], set()
    while words:
        for count in range(min(_MOST_WORDS, len(words)), 0, -1):
            joined = "".join(words[:count])
            # A second figure is never a part of the first.
            expertise = _EXPERTISE.fullmatch(joined) if not "".join(words[: count - 1])[-1:].isdigit() else None
            if expertise and not int(expertise[1] or 0):
                raise Refusal("Combat Expertise needs its figure, like expertise 3.")
            if expertise or joined in _TACTICS:
                break
        else:
            cure = _ELSEWHERE.get(words[0].rstrip("0123456789"), f"Use {', '.join(TACTIC_NAMES)}.")
            raise Refusal(f"{names.quoted(' '.join(words))} is no tactic. {cure}")
        if expertise:
            figures.add(int(expertise[1]))
        else:
            found.append(_TACTICS[joined])
        del words[:count]
    if len(figures) > 1:
        raise Refusal("Give Combat Expertise one figure.")
    return tuple(dict.fromkeys(found)), max(figures, default=0)


def faces(text: str) -> tuple[int, ...]:
    pieces = re.split(r"[\s,;/]+", unicodedata.normalize("NFKC", names.tidy(text)).replace(" and ", " ").strip(" ,;"))
    if len(pieces) > 2 * limits.SWINGS or not all(re.fullmatch(r"0?[1-9]|1[0-9]|20", piece) for piece in pieces):
        raise Refusal(f"I cannot read {names.quoted(text)} as d20 faces. Give numbers from 1 to 20, like 19, 7, 12.")
    return tuple(map(int, pieces))


def extra(text: str) -> tuple[tuple[DamageDice, ...], tuple[str, ...]]:
    """Its parts, and any qualities that it gives the hit."""
    expression, *others = amounts(text)
    parts = [_part(term) for term in expression]
    if others or None in parts or len(parts) > limits.PARTS:
        raise Refusal("extra takes a plain sum of up to 100 dice and 1,000 more, like 3d6 sneak or 1d6 fire + 4.")
    return tuple(part for part in parts if part), dice.qualities_in(expression)


def _part(term: Term) -> DamageDice | None:
    base = term.base
    if isinstance(base, int) and not term.scaling and base <= 1_000:
        return DamageDice(bonus=term.sign * base, kind=term.label)
    if isinstance(base, Dice) and not term.scaling and term.sign > 0 and base.keep == base.count <= 100 >= base.sides:
        return DamageDice(base.count, base.sides, kind=term.label)
    return None
