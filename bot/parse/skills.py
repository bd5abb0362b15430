"""Skills as people write them: Hide 8, Tumble 2.5, Knowledge (arcana) 4, Spot +7."""

import re
from typing import NamedTuple

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.skills import SKILLS, WITH_SPECIALITIES, Skill
from bot.model.stats import Stat
from bot.parse import keyboards
from bot.parse.lists import pieces

_FORMS = "Write ranks like Hide 8, Knowledge (arcana) 4, and a total with its sign, like Spot +7."
_OF_ANOTHER_BOOK = "For a skill from another book, write its name like Other (Perception)."
_NAMED = {rule.name.lower(): stat for stat, rule in SKILLS.items()}
_SHORT = {
    "kn|know|knowl": "knowledge",
    "prof": "profession",
    "perf": "perform",
    "umd": "use magic device",
    "gather info": "gather information",
    "move silent": "move silently",
    "slight of hand": "sleight of hand",
    "open locks": "open lock",
    "disable devices": "disable device",
    "handle animals": "handle animal",
    "spell craft": "spellcraft",
    "intimidation": "intimidate",
}
_FIELDS = {stat.partition("_")[2]: stat for stat in SKILLS if stat.startswith("knowledge_")}
_FIELDS |= {"arcane": Stat.KNOWLEDGE_ARCANA, "engineering": Stat.KNOWLEDGE_ARCHITECTURE}
_FIELDS |= {"royalty": Stat.KNOWLEDGE_NOBILITY}
_WITH_SPECIALITY = re.compile(r"(craft|knowledge|perform|profession)\b[ :(\[-]*([^()\[\]]*)[)\]]?")
_SEVERAL_FIELDS = re.compile(
    r"\b(kn(?:ow(?:ledge)?)?\.?|perform|profession|craft) ?\(([a-z][a-z ,/&]{1,120})\)"
    r"(:? ?[+-]?[0-9]+(?:\.5)?)(?=$|[,;.])",
    re.IGNORECASE,
)
_A_FIELD = "|".join(each for each in _FIELDS if each not in ("engineering", "royalty"))
_BETWEEN_FIELDS = re.compile(rf"[,/](?: and )?| (?:and|&) (?=(?:the )?(?:{_A_FIELD}))", re.IGNORECASE)
_OTHER = re.compile(r"other ?\(([^()]+)\)")
# People name these three by what they make.
_TRADES = {
    "weaponsmithing": r"weapons?(?:[ -]?smith(?:ing)?)?",
    "armorsmithing": r"armou?r(?:s|er|[ -]?smith(?:ing)?)?",
    "bowmaking": r"bows?|bowyer|bow[ -]?mak(?:er|ing)",
}
_ENTRY = re.compile(r"(.*?[^ :=+0-9.-])[ :=]*([+-]? ?[0-9]{1,4})(\.5|\.0)?(?: ranks?)?")


class Entries(NamedTuple):
    halves: dict[Skill, int]  # Of ranks.
    totals: dict[Skill, int]


def trade(written: str) -> str:
    """As crafting looks it up."""
    listed = next((name for name, words in _TRADES.items() if re.fullmatch(words, written)), None)
    return listed or re.sub(r"(?<=\w)[ -](?=smithing$|making$)", "", written.replace("armour", "armor"))


def in_full(name: str) -> str:
    """A skill's name in lower case, with a common short form at its start spelt out."""
    for short, whole in _SHORT.items():
        name = re.sub(rf"^(?:{short})\b\.?", whole, name)
    return name


def skill(text: str) -> Skill:
    """A whole name, or the start of only one."""
    typed = in_full(names.key(text[:200]).replace("_", " "))
    if found := _OTHER.fullmatch(typed):
        return _other(found[1].strip())
    if found := _WITH_SPECIALITY.fullmatch(typed):
        stat, speciality = _NAMED[found[1]], found[2].strip()
        if stat is Stat.KNOWLEDGE and speciality:
            if field := next((_FIELDS[word] for word in speciality.split() if word in _FIELDS), None):
                return Skill(field)
            if hint := names.did_you_mean(speciality, list(_FIELDS), alike=80):
                raise Refusal(f"There is no field of Knowledge called {names.quoted(speciality)}.{hint}")
        speciality = trade(speciality) if stat is Stat.CRAFT else speciality
        return Skill(stat, speciality and names.label(speciality, "speciality"))
    if typed in _NAMED:
        return Skill(_NAMED[typed])
    return Skill(names.find(text, list(SKILLS), lambda each: SKILLS[each].name, "skill", _OF_ANOTHER_BOOK))


def _other(name: str) -> Skill:
    if name in _NAMED or _WITH_SPECIALITY.fullmatch(name):
        return skill(name)
    return Skill(Stat.OTHER_SKILL, names.label(name, "skill"))


def one_field_each(text: str) -> str:
    """A list with Knowledge (history, local) +3 written out as two skills."""

    def written_out(found: re.Match[str]) -> str:
        fields = filter(None, map(str.strip, _BETWEEN_FIELDS.split(found[2])))
        return ", ".join(f"{found[1]} ({field}){found[3]}" for field in fields)

    return _SEVERAL_FIELDS.sub(written_out, text)


def entries(text: str) -> Entries:
    found = Entries({}, {})
    for piece in pieces(one_field_each(re.sub(r" ?(?:½|\b1/2)", ".5", text)), "skills"):
        entry = _ENTRY.fullmatch(names.key(piece))
        if not entry or keyboards.has_odd_numbers(piece):
            raise Refusal(f"I cannot read {names.quoted(piece)} as one skill and its number. {_FORMS}")
        named, figure = skill(entry[1]), entry[2].replace(" ", "")
        if named.stat in WITH_SPECIALITIES and named.stat is not Stat.PERFORM and not named.speciality:
            raise Refusal(f"Say which {named.name}, in brackets: Craft (weaponsmithing), Knowledge (arcana).")
        is_total = figure[0] in "+-"
        if named.stat is Stat.OTHER_SKILL and not is_total:
            raise Refusal(f"I do not know the ability behind {named.name}. Give its total, with a sign.")
        if named in (into := found.totals if is_total else found.halves):
            raise Refusal(f"{named.name} is there twice. Give it once.")
        if abs(int(figure)) > limits.BONUS or (is_total and entry[3]):
            raise Refusal(f"{names.quoted(piece)} is out of range: a skill goes to {limits.BONUS}. {_FORMS}")
        into[named] = int(figure) if is_total else 2 * int(figure) + (entry[3] == ".5")
    return found
