"""A GM's summary of a spell, as a `Spell`: its name and headers are picked out, and the rest is its line."""

import math
import re

import msgspec

from bot.core import kinds, limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Summon, every_step
from bot.model.spell import Mark, Spell
from bot.parse.class_options import DOMAINS, SPECIALISTS
from bot.rules.lines import scaling, steps, text
from bot.rules.magic import casters, spell_actions, summaries
from bot.srd import conditions, spells

EXAMPLE = "Frost lance: wizard 4; ranged touch; 1d6/level cold, max 15d6; Fortitude negates: Dazed 1 round; no SR"
_MOST_HEADINGS = 30
_MOST_REPEATS = 200
_MOST_CHOICES = 12
_TRIED_AT = (1, 20)
_MARKS = str.maketrans({"“": '"', "”": '"', "’": "'", "‘": "'", "；": ";", "：": ":", "，": ","}) | names.DASHES
_SHORT = {"sor": "sorcerer", "sorc": "sorcerer", "wiz": "wizard", "clr": "cleric", "drd": "druid"}
_SHORT |= {"brd": "bard", "pal": "paladin", "rgr": "ranger", "asn": "assassin", "blk": "blackguard"}
_SCHOOLS = (*SPECIALISTS.values(), "universal")
_DESCRIPTORS = {
    *kinds.ENERGY,
    *("air", "earth", "water", "chaotic", "evil", "good", "lawful", "darkness", "light", "death", "fear", "force"),
    *("language-dependent", "mind-affecting", "charm", "compulsion", "creation", "healing", "summoning", "calling"),
    *("teleportation", "scrying", "figment", "glamer", "pattern", "phantasm", "shadow"),
}
_LEVEL = r"([a-z][a-z/ ]{1,40}?)(?: domain)? ?([0-9]+)|([0-9])(?:st|nd|rd|th)?[ -]level ([a-z/]+)(?: spell)?"
_SCHOOL = rf"(?:school:? )?({'|'.join(_SCHOOLS)})((?: ?[(\[][a-z, -]+[)\]])*)"
_COMPONENT = r"(?:v|s|m|f|df|xp)"
_DISTANCE = r"[0-9]+[ -]?(?:ft\.?|feet|foot)"
_SHAPE = rf"area: .+|(?:{_DISTANCE}[ -]?)?(?:(?:radius|cone|line|burst|spread|emanation|cylinder)[ -]?)+"
_RANGE = rf"range:? .+|(?:close|medium|long)(?: range)?|{_DISTANCE}"
_AN_ACTION = r"(?:1 )?(swift|immediate|free|standard|full-round)(?: action)?"
_WHOM = r"one.*|up to .+|[0-9]+ (?:target|creature)s?|area|split|self|personal"


def read(typed: str) -> Spell:
    if len(typed) > limits.LINE_LENGTH or typed.count(":") > _MOST_HEADINGS:
        raise Refusal(f"A line has at most {limits.LINE_LENGTH:,} characters and {_MOST_HEADINGS} colons.")
    name, colon, rest = names.tidy(typed.replace("\n", ";")).translate(_MARKS).partition(":")
    if not colon or ";" in name:
        raise Refusal(f"Begin with its name and a colon, as in {EXAMPLE}")
    spell = Spell(name=_name(name))
    does: list[str] = []
    for clause in (each for sentence in _sentences(rest) for each in text.clauses(sentence)):
        if headed := _with_headers(spell, clause, early=not does):
            spell = headed
        elif text.whole(_SHAPE, clause):
            spell, does = _leaving(spell, clause), [*does, "area"]
        else:
            does.append(clause)
    if not spell.levels:
        raise Refusal(f"Say who casts it and at what level, after the name, as in {spell.name}: wizard 4, cleric 5; …")
    does = summaries.in_the_notation(does)
    # A ray or a touch has one target, unless the line says otherwise.
    if any(text.whole(steps.ATTACK, each) for each in does) and not any(text.whole(_WHOM, each) for each in does):
        does.insert(0, "one")
    spell = replace(spell, line="; ".join(does))
    if _does_anything(spell):
        return replace(spell, mark=Mark.APPLIED)
    # The bot can still count its time.
    return replace(spell, mark=Mark.NARRATIVE, line=f"{spell.line}; []" if _duration_in(spell) else spell.line)


def _sentences(written: str) -> list[str]:
    """A full stop ends a clause as a semicolon does, unless it ends a short word such as ft."""
    return text.pieces(written.strip(), r"(?<!\bft)(?<!\bmin)(?<!\bmax)(?<!\bvs)\.(?: |$)")


def _name(typed: str) -> str:
    name = names.label(typed.strip('" '), "spell's name")
    if names.key(name) in ("level", "levels", "school", "name"):
        raise Refusal(f"Begin with its name and a colon, as in {EXAMPLE}")
    if spells.exact(name) or conditions.find(name):
        raise Refusal(f"{names.quoted(name)} is listed already. Give yours another name.")
    if re.search(r"[,·()\[\]{}]", name) or not any(map(str.isalpha, name)):
        raise Refusal("A spell's name is words, with no commas or brackets. Write Greater or Mass first.")
    return name[0].upper() + name[1:]


def _with_headers(spell: Spell, clause: str, *, early: bool) -> Spell | None:
    """None unless the whole clause is headers, one or several."""
    if found := _with_a_header(spell, clause):
        return found
    strange = early and not spell.levels
    for piece in text.listed(re.sub(r"(?i)^levels?:? (?=[a-z])", "", clause)):
        if not (found := _with_a_header(spell, piece) or _with_a_level(spell, names.key(piece), strange=strange)):
            return None
        spell = found
    return spell


def _with_a_header(spell: Spell, clause: str) -> Spell | None:
    plain = names.key(clause)
    words = [each.strip() for each in re.split(r"[][(),]", plain) if each.strip()]
    if found := text.whole(_SCHOOL, plain):
        return _described(replace(spell, school=found[1]), words[1:])
    if words and _DESCRIPTORS.issuperset(words):
        return _described(spell, words)
    if found := text.whole(rf"(?:components?:? )?({_COMPONENT}(?:(?:, ?|[ /]){_COMPONENT}){{0,5}})", plain):
        return replace(spell, components=tuple(dict.fromkeys(re.findall(r"[A-Z]+", found[1].upper()))))
    if found := text.whole(rf"casting time:? (.+)|{_AN_ACTION}", plain):
        time = found[1] or f"1 {found[2]} action"
        return replace(spell, casting_time="" if "standard" in time else names.label(time, "casting time"))
    if found := text.whole(r'"([^"]+)"', clause):
        return _leaving(spell, found[1])
    if found := text.whole(r"(?:costs )?([0-9]{1,3}(?:,?[0-9]{3})?) ?xp", plain):
        return replace(spell, xp=int(found[1].replace(",", "")))
    return _leaving(spell, clause) if text.whole(_RANGE, plain) and "," not in plain else None


def _described(spell: Spell, words: list[str]) -> Spell:
    descriptors = tuple(dict.fromkeys((*spell.descriptors, *(names.label(each, "descriptor") for each in words))))
    if len(descriptors) > 10:
        raise Refusal("A spell has at most 10 descriptors.")
    return replace(spell, descriptors=descriptors)


def _leaving(spell: Spell, clause: str) -> Spell:
    left = ", ".join(filter(None, (spell.left, clause)))
    return replace(spell, left=names.label(left, "part that is left to the table", 200))


def _with_a_level(spell: Spell, piece: str, *, strange: bool) -> Spell | None:
    """`strange` admits domains and classes from other books. Later in a line, fire 4 would be mistyped damage."""
    if not (found := text.whole(_LEVEL, piece)):
        return None
    levels = dict(spell.levels)
    for word in (_SHORT.get(each, each) for each in map(str.strip, (found[1] or found[4]).split("/"))):
        if word not in casters.ABILITY:
            if not (strange and word) or word.split()[0] in ("up", "heals", "level", "sr", "dc"):
                return None
            if word not in DOMAINS and (hint := names.did_you_mean(word, list(casters.ABILITY), alike=80)):
                raise Refusal(f"I know no class called {names.quoted(word)}.{hint}")
        levels[word.capitalize() if word in DOMAINS else word] = text.number(found[2] or found[3], 9)
    if len(levels) > 30:
        raise Refusal("A spell is on at most 30 lists.")
    return replace(spell, levels=tuple(levels.items()))


def _does_anything(spell: Spell) -> bool:
    """Tries it at levels 1 and 20 with each choice, and refuses a line that could not be cast or stored."""
    made = []
    for level in _TRIED_AT:
        figures = {"level": level, "dc": 20, "modifier": 5, "attack": level, "hd": level, "druid": 0}
        worked_out = scaling.worked_out(spell.line.replace("{choice}", ""), figures.__getitem__)
        repeats = re.findall(r"(?<!, )\b([0-9]{1,9}) times? ?:", worked_out.lower())
        if math.prod(max(1, int(each)) for each in repeats) > _MOST_REPEATS:
            raise Refusal(f"That is past the limit of {_MOST_REPEATS} repeats in all.")
        choices: list[str | None] = [*spell_actions.choices(spell, level)]
        if re.search(r"(?i)choose (?:creature )?(?:from|form) ", spell.line):
            if not (choices := choices[:1]):
                continue
        elif len(choices) > _MOST_CHOICES:
            raise Refusal(f"A spell offers at most {_MOST_CHOICES} choices.")
        made += [spell_actions.action(spell, level, 20, choice=each) for each in choices or [None]]
    try:
        msgspec.json.decode(msgspec.json.encode((spell, made)), type=tuple[Spell, list[Action]])
    except msgspec.ValidationError:
        raise Refusal("A figure or a name in that line is too large to keep. Make it smaller.") from None
    timed = any(isinstance(each, ApplyEffect | Summon) for action in made for each in every_step(action.steps))
    if (lasts := _duration_in(spell)) and any(each.steps for each in made) and not timed:
        raise Refusal(
            f"Nothing in that line can last, so I cannot use {names.quoted(lasts)}. "
            "For damage each round, write it like 2d6 fire each round. For an attack that can be repeated, add again."
        )
    return any(each.steps for each in made)


def _duration_in(spell: Spell) -> str | None:
    return next((each for each in text.clauses(spell.line) if text.whole(r"(?:lasts|duration).*", each)), None)
