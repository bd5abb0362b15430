"""Feats: reading their names, who has which, and what they add."""

import re
from functools import cache, lru_cache

from bot.core import limits, names
from bot.core.armory import table
from bot.core.refusal import Refusal
from bot.model.character import Character, Feat, Levels
from bot.model.stats import Bonus
from bot.parse import skills
from bot.parse.class_options import SPECIALISTS
from bot.parse.lists import pieces
from bot.parse.modifiers import Changes
from bot.rules.stats import classes, worn
from bot.rules.stats.grants import granted
from bot.srd.index import Row, csv_rows

REPEATABLE = ("Toughness", "Extra Turning", "Improved Natural Armor", "Spell Mastery")
_OF_A_STYLE = {
    "archery": ("Rapid Shot", "Manyshot", "Improved Precise Shot"),
    "two-weapon": ("Two-Weapon Fighting", "Improved Two-Weapon Fighting", "Greater Two-Weapon Fighting"),
}
_EXAMPLES = {"weapon": "longsword", "skill": "Hide", "school": "evocation"}
_SHORT = {
    "imp": "improved",
    "gr": "greater",
    "init": "initiative",
    "crit": "critical",
    "spec": "specialization",
    "prof": "proficiency",
    "wf": "weapon focus",
    "ws": "weapon specialization",
    "ewp": "exotic weapon proficiency",
    "twf": "two-weapon fighting",
    "itwf": "improved two-weapon fighting",
    "pbs": "point blank shot",
}
_SHORT_WORD = re.compile(rf"\b({'|'.join(_SHORT)})\b\.?")
_FOR_A_BRACKET = re.compile(r" ?(?:[:\[]| - | [x×](?=[0-9]))")  # Weapon Focus: bite, or Toughness x3.
_JOINT = re.compile(r"(?: and | ?[&/] ?)(?![^()]*\))")
_A_SLIP = 88  # Feats of other books are often much like the SRD's.


@cache
def listed() -> dict[str, Row]:
    return {row["name"]: row for row in csv_rows("feats.csv")}


@cache
def _spellings() -> dict[str, str]:
    found = {_letters(name): name for name in listed()}
    return found | {f"{w}armorproficiency": f"Armor Proficiency ({w.title()})" for w in worn.WEIGHTS}


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", names.srd_key(_in_full(name)).replace("&", "and").replace("isation", "ization"))


def _in_full(name: str) -> str:
    return _SHORT_WORD.sub(lambda word: _SHORT[word[1]], names.key(name))


def read(text: str) -> tuple[Feat, ...]:
    """A typed list. A feat of another book is kept as a name, but what looks like a slip is refused."""
    found: list[Feat] = []
    for feat in (each for piece in pieces(text, "feats") for each in named(piece)):
        if feat not in found or feat.name in REPEATABLE:
            found.append(feat)
    if len(found) > limits.FEATS:
        raise Refusal(f"A sheet holds at most {limits.FEATS} feats.")
    return tuple(found)


def named(text: str, *, strict: bool = True) -> tuple[Feat, ...]:
    """Several for Toughness (3) or Weapon Focus (bite, claw). Unless `strict`, nothing is taken for a slip."""
    joined = _JOINT.split(text[:200])
    if len(joined) > 1 and all(_letters(each.partition("(")[0]) in _spellings() for each in joined):
        return tuple(feat for each in joined for feat in named(each, strict=strict))
    if name := _spellings().get(_letters(text)):
        said, choices = name, ""
    else:
        said, _, choices = (text if "(" in text else _FOR_A_BRACKET.sub("(", text, count=1)).partition("(")
        name, choices = _spellings().get(_letters(said)), choices.strip().removesuffix(")")
    if name is None:
        name, choices = _with_no_brackets(text)
    if name is None:
        if strict and (hint := names.did_you_mean(said, _as_long_as(said), alike=_A_SLIP)):
            raise Refusal(f"There is no feat called {names.quoted(said)}.{hint}")
        return (Feat(names.label(text if strict else text[: limits.NAME_LENGTH], "feat's name")),)
    if name in REPEATABLE and re.fullmatch("[1-9][0-9]?", choices):
        return (Feat(name),) * int(choices)
    sort = listed()[name]["choice"]
    whole = sort == "weapon" and len(table.arm_named(choices).words) == len(re.findall(r"\w+", choices))
    found = []
    for choice in [choices] if whole else choices.split(","):
        try:
            found.append(Feat(name, _choice(name, sort, names.key(choice))))
        except Refusal:
            if strict:
                raise
            found.append(Feat(name, names.key(choice)[: limits.NAME_LENGTH]))
    return tuple(found)


def _as_long_as(said: str) -> list[str]:
    return [each for each in listed() if abs(len(each) - len(said.strip())) <= 3]


def _with_no_brackets(text: str) -> tuple[str | None, str]:
    typed = _in_full(text)
    name = next((n for n, row in listed().items() if row["choice"] and typed.startswith(f"{n.lower()} ")), None)
    return name, typed[len(name or "") :]


def _choice(name: str, sort: str, choice: str) -> str:
    if sort and not choice:
        raise Refusal(f"{name} needs its {sort} in brackets, like {name} ({_EXAMPLES[sort]}).")
    if sort == "skill":
        return skills.skill(choice).name.lower()
    if sort == "school":
        return names.find(choice, list(SPECIALISTS.values()), str, "school", "Name one of the eight.")
    if sort == "weapon":
        if (arm := table.arm_named(choice)).listed:
            return arm.counts_as
        if hint := names.did_you_mean(choice, table.for_sale(), alike=80):
            raise Refusal(f"There is no weapon called {names.quoted(choice)}.{hint}")
    return choice and names.label(choice, "feat's choice")


def is_applied(feat: Feat) -> bool:
    return feat.name in listed() and bool(listed()[feat.name]["applied"])


def lists_feats(character: Character) -> bool:
    return bool(character.feats)


def has_feat(character: Character, name: str, choice: str | None = None) -> bool:
    """Their own, or one that a class gives."""
    if any(each.name == name and choice in (None, each.choice) for each in character.feats):
        return True
    if not character.levels.classes or name not in _may_come_with(character.levels):
        return False
    styled = (_OF_A_STYLE.get(each, ()) for each in character.levels.options_of("ranger"))
    reached = classes.rank(character, "Combat style")
    return classes.has_feature(character, name) or any(name in each[:reached] for each in styled)


@lru_cache(maxsize=256)
def _may_come_with(levels: Levels) -> frozenset[str]:
    """Every attack asks for feats that no class gives, and this spares it a look at their armour."""
    of_a_style = (name for style in levels.options_of("ranger") for name in _OF_A_STYLE.get(style, ()))
    return frozenset((*(each.name for each in classes.gained(levels)), *of_a_style))


def may_use(character: Character, name: str) -> bool:
    """A sheet that lists feats must have it. One that lists none is trusted."""
    return not lists_feats(character) or has_feat(character, name)


def times_taken(character: Character, name: str) -> int:
    return sum(each.name == name for each in character.feats)


@lru_cache(maxsize=256)
def gives(feats: tuple[Feat, ...]) -> tuple[Changes, ...]:
    found = []
    for feat in dict.fromkeys(feats):
        row = listed().get(feat.name)
        if row and row["gives"] and (feat.choice or not row["choice"]):
            found.append(granted(row["gives"], feat.name, feat.choice if row["choice"] else ""))
        elif feat.name == "Skill Focus":
            try:
                skill = skills.skill(feat.choice)
            except Refusal:
                continue  # Imported, with a skill of another book.
            found.append(Changes((Bonus(skill.stat, 3, source=feat.name, only=skill.speciality),)))
    return tuple(found)
