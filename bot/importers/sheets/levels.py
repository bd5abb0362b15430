"""Levels from a sheet's classes, its total level and its hit dice, any of which may be missing or at odds."""

import re
from contextlib import suppress

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.sheets import cells
from bot.importers.sheets.transcript import Transcript
from bot.importers.statblock.text import without_asides
from bot.model.character import Levels
from bot.parse.class_options import DOMAINS, SPECIALISTS, STYLES
from bot.parse.levels import class_named, levels
from bot.parse.modifier_words import LIMITS
from bot.rules.character import progression
from bot.rules.character.record import Entry, Skip
from bot.srd.npc import POOL

_NO_STAMINA = "the hit dice are unknown, so the level earns no Stamina"
_GESTALT = re.compile(r"//|\||gestalt", re.IGNORECASE)
_A_CLASS = re.compile(r"([a-z][a-z' -]{1,40}?)\*? ?([1-9][0-9]?)")
_ENEMY = re.compile(r"favou?red enem(?:y|ies)\W+(.*)")
_AN_ENEMY = re.compile(r"(?:(?:humanoid|outsider)s?\W+)?([a-z][a-z ]*?)\W*?(?:\+([1-9][0-9]?)\W*)?")
_DEITY = re.compile(r"(?<=cleric) of [^0-9]*?(?= ?[0-9]|$)", re.IGNORECASE)
_MOST = 10


def read(classes: str, level: str, hit_dice: str) -> tuple[Levels | None, list[Skip]]:
    """The file's own hit dice come first, since they count racial ones and classes that the SRD lacks."""
    total = cells.whole(level)
    written = _with_levels(_DEITY.sub("", without_asides(classes)), level, total)
    if cells.is_empty(level) and not hit_dice:
        total = sum(count for _, count in _classes_in(written)) or None
    by_class = _parsed(written) or (None if total else _parsed(level))
    by_dice = _parsed(
        " ".join(f"{count}d{die}" for count, die in re.findall(POOL, hit_dice.lower()) if "/" not in count)
    )
    if by_dice and by_dice.level >= (total or 0):
        named = by_class and by_class.level == by_dice.level and replace(by_class, stamina_ranks=by_dice.stamina_ranks)
        return named or _naming(by_dice, written), []
    if by_class and by_class.stamina_ranks and total in (None, by_class.level):
        return by_class, []
    if total and 1 <= total <= limits.LEVEL:
        what = names.quoted(classes) if classes else "Levels"
        return _naming(levels(str(total)), written), [Skip(Entry.LEVELS, what, _NO_STAMINA)]
    written = f"{classes} {level * (total != 0)}".strip()
    return None, [Skip(Entry.LEVELS, "Levels", f"{names.quoted(written)} is not a clear level")] * bool(written)


def _with_levels(classes: str, level: str, total: int | None) -> str:
    """Sheets with a box for each put Fighter/Rogue in one and 5/2 in the other."""
    if not classes or re.search(r"[0-9]", classes):
        return classes
    each, counts = classes.split("/"), cells.total_of(level).split("/")
    if len(each) == len(counts) > 1:
        return " / ".join(f"{name} {count}" for name, count in zip(each, counts, strict=True))
    return f"{classes} {total}"


def _parsed(text: str) -> Levels | None:
    # Gestalt classes run side by side, so their levels do not add up.
    if not _GESTALT.search(text):
        with suppress(Refusal):
            return levels(text)
    return None


def _classes_in(text: str) -> list[tuple[str, int]]:
    """All of them or none."""
    found = [_A_CLASS.fullmatch(each.strip()) for each in re.split("[/,]", names.key(text))]
    if not all(found) or len(found) > _MOST or _GESTALT.search(text):
        return []
    return [(class_named(each[1]) or each[1], int(each[2])) for each in found if each]


def _naming(counted: Levels, classes: str) -> Levels:
    """Classes beside racial Hit Dice, or of other books. Those stay names, and bring no figures."""
    named = _classes_in(classes)
    if not named or (rest := counted.level - sum(level for _, level in named)) < 0:
        return counted
    text = " / ".join([*(f"{name} {level}" for name, level in named), *[f"{rest} more HD"] * bool(rest)])
    return replace(counted, text=text[: limits.LABEL_LENGTH], classes=tuple(named))


def with_options(held: Levels, sheet: Transcript) -> Levels:
    """Domains, a school, favoured enemies and a combat style, from the class's own box and from among the features."""
    box, features = names.key(sheet.classes), [names.key(each) for each in sheet.features]
    words = re.findall("[a-z]+", " ".join(re.findall(r"\(([^()]*)\)", box)))
    domains = [*(each for each in words if each in DOMAINS), *map(names.key, sheet.domains)]
    domains += (
        word
        for each in features
        if "domain" in each
        for word in re.findall("[a-z]+", _name_of(each))
        if word in DOMAINS
    )
    barred = " ".join(re.findall(r"(?:barred|prohibited|opposition|\bno)\b([^()]*)", " ) ".join([box, *features])))
    schools = [
        specialist
        for specialist, school in SPECIALISTS.items()
        if specialist in box or specialist in features or (school in words and school not in barred)
    ]
    schools = schools[:1] + [f"no {each}" for each in SPECIALISTS.values() if schools and each in barred]
    styled = " ".join([box, *(each for each in features if "combat style" in each)])
    chosen = {
        "cleric": [re.sub(r"^domain |,| domain$", "", each)[:40] for each in domains if not cells.is_empty(each)],
        "wizard": schools,
        "ranger": [
            *_enemies(features).values(),
            *(each for each in STYLES if each in styled.replace("two weapon", "two-weapon")),
        ],
    }
    for name, options in chosen.items():
        if held.of(name) and not held.options_of(name):
            held = progression.with_options(held, name, tuple(dict.fromkeys(filter(None, options)))[:_MOST])
    return held


def _name_of(feature: str) -> str:
    """A feature's name, which is short, and not what is said of it."""
    return feature if len(feature.split()) <= 4 else ""


def _enemies(features: list[str]) -> dict[str, str]:
    enemies: dict[str, str] = {}
    for listed in filter(None, map(_ENEMY.match, features)):
        for each in re.sub(r" ?\((?:ex|su)\).*", "", listed[1][:200]).split(","):
            if (found := _AN_ENEMY.fullmatch(each.strip())) and (enemy := LIMITS.get(found[1])):
                enemies.setdefault(enemy, enemy.value + f" +{found[2]}" * bool(found[2]))
    return enemies
