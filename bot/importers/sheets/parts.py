"""A sheet's race, alignment, feats, skills and spells, in the SRD's words wherever it has them."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.importers.sheets import cells
from bot.importers.sheets.transcript import SkillRow
from bot.importers.statblock.text import without_asides
from bot.model.character import Feat
from bot.model.magic import MOST_KNOWN
from bot.model.skills import SKILLS, Ranks, Skill
from bot.model.stats import Size, Stat
from bot.parse import figures
from bot.parse import skills as typed_skills
from bot.parse.levels import class_named
from bot.rules.character.record import NO_SUCH_SKILL, Entry, ListedSpell, Skip
from bot.rules.crafting.plans import trade_name
from bot.rules.stats import feats as known_feats
from bot.rules.stats import races

_SIZES = {each.value[0]: each for each in Size} | {each.value: each for each in Size}
_SIZES |= {"sm": Size.SMALL, "med": Size.MEDIUM, "lg": Size.LARGE, "dim": Size.DIMINUTIVE}
_SIZES |= {"grg": Size.GARGANTUAN, "col": Size.COLOSSAL}
# What tools list among the feats for their own bookkeeping.
_NO_FEAT = re.compile(
    r"^\(|proficiency\W+all\W*$|^class level count|^cmb output|^power attack \((?:light|.*hand|double)"
)
_WHEN_TAKEN = re.compile(
    r"^(?:(?:[a-z]{1,10}\.? ?)?[0-9]{1,2}(?:st|nd|rd|th)?(?: level)?|"
    r"human|racial|flaw|fighter|monk|ranger|wizard|bonus)(?: bonus)?(?: feat)?(?:[:.)]| -) ",
    re.IGNORECASE,
)
_PLAIN_SKILLS = {rule.name.lower(): stat for stat, rule in SKILLS.items()}
_WITH_A_FIELD = re.compile(r"(craft|knowledge|perform|profession)\b[ .:,/(\[-]*([^()\[\]]*)[)\]]?")
_NO_FIELD = ("", "untrained", "any", "all", "other", "any one")


def race(box: str) -> str | None:
    """Only the SRD's own seven are taken for them: a gray elf or a half-dragon stays as it is written."""
    written = re.sub(r" ?\([^()]*[0-9][^()]*\)", "", names.key(box))
    if cells.is_empty(written) or written == "race":
        return None
    return races.exact(written) or written[: limits.NAME_LENGTH]


def size(box: str) -> Size | None:
    return _SIZES.get(names.key(without_asides(box)))


def alignment(box: str) -> tuple[str | None, list[Skip]]:
    written = re.sub(r"^(?:always|usually|often) ", "", names.key(without_asides(box)))
    if cells.is_empty(written) or written in ("alignment", "any"):
        return None, []
    with suppress(Refusal):
        return figures.alignment(written), []
    return None, [Skip(Entry.ALIGNMENT, "Alignment", f"{names.quoted(box)} is not one clear alignment")]


def feats(listed: Sequence[str]) -> tuple[tuple[Feat, ...], list[Skip]]:
    found: list[Feat] = []
    for text in (each for each in listed[: 3 * limits.FEATS] if not _NO_FEAT.search(names.key(each))):
        found += (each for each in feats_in(text) if each not in found or each.name in known_feats.REPEATABLE)
    more = [Skip(Entry.FEATS, f"{len(found) - limits.FEATS} more feats", f"a sheet holds {limits.FEATS}")]
    return tuple(found[: limits.FEATS]), more * (len(found) > limits.FEATS)


def feats_in(text: str) -> tuple[Feat, ...]:
    """Without the mark of a bonus feat, the level that gave it, or a remark on what it does."""
    text = re.sub(r"(?<=[a-z)]) ?(?:\^?B|\(B\)|\[B]|[*†ᴮ]+)$", "", _WHEN_TAKEN.sub("", names.tidy(text[:200])))
    if text.isupper() and text.endswith("B") and text[:-1].strip().title() in known_feats.listed():
        text = text[:-1]
    with suppress(Refusal):
        found = () if cells.is_empty(text) else known_feats.named(text, strict=False)
        is_one_feat = len({each.name for each in found}) == 1
        if is_one_feat and (row := known_feats.listed().get(found[0].name)) and not row["choice"]:
            return (Feat(found[0].name),) * (1 if found[0].choice else len(found))
        return found
    return ()


def skill(written: str) -> Skill | None:
    """By its whole name, since a skill of another book may begin as one of the SRD's does."""
    name = _bare(written)
    if not (found := _WITH_A_FIELD.fullmatch(name)):
        return Skill(_PLAIN_SKILLS[name]) if name in _PLAIN_SKILLS else None
    if (field := found[2].strip()) in _NO_FIELD:
        return Skill(Stat.PERFORM) if found[1] == "perform" else None
    with suppress(Refusal):
        return (
            Skill(Stat.CRAFT, trade_name(field)) if found[1] == "craft" else typed_skills.skill(f"{found[1]} ({field})")
        )
    return None


def is_a_skill(written: str) -> bool:
    """One of the SRD's, even if it lacks the field that it needs."""
    return bool(skill(written) or _WITH_A_FIELD.fullmatch(_bare(written)))


def skills(rows: Iterable[SkillRow]) -> tuple[tuple[Ranks, ...], tuple[tuple[Skill, int], ...], list[Skip]]:
    """Ranks, and totals. Tools print a total even for a skill that cannot be tried untrained."""
    ranks: dict[Skill, int] = {}
    totals: dict[Skill, int] = {}
    unclear: list[str] = []
    unlisted: list[str] = []
    for row in rows:
        named, halves, total = skill(row.name), _halves(row.ranks), cells.whole(row.total)
        if named is None:
            is_trained = (halves if row.ranks else total) and not _WITH_A_FIELD.fullmatch(_bare(row.name))
            named = _of_another_book(row.name) if is_trained and total is not None else None
            if named and total is not None and abs(total) <= limits.BONUS and len(ranks | totals) < limits.SKILLS // 2:
                totals.setdefault(named, total)
            else:
                unlisted += [row.name] * bool(is_trained and row.name)
            continue
        if (halves == 0 and row.ranks and SKILLS[named.stat].trained_only) or len(ranks | totals) >= limits.SKILLS // 2:
            continue
        if halves:
            ranks.setdefault(named, halves)
        unclear += [named.name] * (halves is None)
        if named.stat in (Stat.HEAL, Stat.CRAFT) or cells.is_empty(row.total):
            continue
        if total is None or abs(total) > limits.BONUS or totals.setdefault(named, total) != total:
            unclear.append(named.name)
    groups = ((unclear, "not one clear number"), (unlisted, NO_SUCH_SKILL))
    return (
        tuple(Ranks(*each) for each in sorted(ranks.items())),
        tuple(each for each in sorted(totals.items()) if each[0].name not in unclear),
        [
            Skip(Entry.SKILLS, names.listed(map(names.quoted, dict.fromkeys(group)), most=5), why)
            for group, why in groups
            if group
        ],
    )


def _of_another_book(written: str) -> Skill | None:
    """Not what looks like a misspelling of one of the SRD's, whose own total would then be silently too low."""
    name = " ".join(re.findall(r"[^\W_]+", _bare(written)))
    is_fit = 2 < len(name) <= limits.NAME_LENGTH and not names.did_you_mean(name, list(_PLAIN_SKILLS), alike=85)
    return Skill(Stat.OTHER_SKILL, name) if is_fit else None


def _bare(written: str) -> str:
    return re.sub(r" ?\((?:str|dex|con|int|wis|cha)\)|[*†:]+$", "", typed_skills.in_full(names.key(written)))


def _halves(box: str) -> int | None:
    if cells.is_empty(box):
        return 0
    found = re.fullmatch(r"\+?([0-9]{0,3})(?:\.0|(\.5| ?½| 1/2))?", box)
    halves = 2 * int(found[1] or 0) + bool(found[2]) if found else None
    return halves if halves is None or halves <= 2 * limits.LEVEL else None


def spells(listed: Sequence[ListedSpell]) -> tuple[ListedSpell, ...]:
    """Their names are looked up at the table, which may have spells of its own."""
    return tuple(
        each._replace(name=name, class_name=class_named(each.class_name) or names.key(each.class_name))
        for each in listed[: 2 * MOST_KNOWN]
        if not cells.is_empty(name := names.tidy(each.name[: limits.NAME_LENGTH]))
    )


def spell_level(box: str) -> int | None:
    return int(box) if re.fullmatch("[0-9]", box) else None


def copies(box: str) -> int:
    return max(0, min(cells.whole(box) or 0, 20))
