"""A transcript as a record. Each box is read, or named as skipped; none is guessed."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.importers.sheets import attacks, cells, defenses, gear, levels, parts, text_coins
from bot.importers.sheets.transcript import WOUNDS_LEFT_OUT, Transcript
from bot.importers.statblock.text import without_asides
from bot.model.skills import Skill
from bot.model.stats import ABILITIES, ArmorClass, Scores, Stat
from bot.model.weapon import Weapon
from bot.parse import money
from bot.parse.figures import ABILITY_NAMES
from bot.rules.character.record import Entry, Record, Skip
from bot.srd.npc import UNLIVING

_TEMPORARY = re.compile(r"(?<=[0-9]) ?\+ ?[0-9]+ ?(?:temp\w*\.?(?: hp)?|thp)$", re.IGNORECASE)
_NO_TRADE = re.compile(r"craft(?:\W+(?:int|untrained|any|all|other)\)?)?\W*")


def checked(sheet: Transcript, already_read: tuple[Weapon, ...] = ()) -> Record:
    boxes = _Boxes()
    kind = names.key(sheet.kind)
    abilities = boxes.abilities(sheet, unliving=kind in UNLIVING)
    class_levels, unsure_levels = levels.read(sheet.classes, sheet.level, sheet.hit_dice)
    ranks, skills, unread_skills = parts.skills(sheet.skills)
    alignment, unread_alignment = parts.alignment(sheet.alignment)
    feats, unread_feats = parts.feats(sheet.feats)
    weapons, unread_attacks, of_attacks = (already_read, [], []) if already_read else attacks.read(sheet.attacks)
    items, weapons, unread_items = gear.read(sheet.gear, weapons)
    heal = next((each.total for each in sheet.skills if each.total and parts.skill(each.name) == Skill(Stat.HEAL)), "")
    others = [each.name for each, _ in skills if each.stat is Stat.OTHER_SKILL]
    kept = f"Skills not in the SRD, kept as totals that no score or level moves: {names.listed(others, most=8)}."
    max_hp, of_hit_points = _maximum(sheet.max_hp)
    return Record(
        source=sheet.source,
        name=sheet.name,
        levels=class_levels and levels.with_options(class_levels, sheet),
        # A sheet that nobody has given hit points holds 0.
        max_hp=boxes.number(Entry.MAX_HP, "Hit points", max_hp, 0, limits.HIT_POINTS) or None,
        fort=boxes.number(Entry.FORT, "Fortitude", sheet.fort),
        ref=boxes.number(Entry.REF, "Reflex", sheet.ref),
        will=boxes.number(Entry.WILL, "Will", sheet.will),
        init=boxes.number(Entry.INIT, "Initiative", sheet.init),
        ac=boxes.armor_class(sheet),
        abilities=abilities,
        defenses=defenses.read(sheet, mindless=(Stat.INT, None) in abilities),
        unliving=kind in UNLIVING if kind else None,
        heal_skill=boxes.number(Entry.HEAL, "Heal", heal),
        gold=boxes.gold(sheet.gold),
        weapons=weapons,
        craft_bonuses=boxes.craft_bonuses(sheet),
        race=parts.race(sheet.race),
        size=parts.size(sheet.size),
        alignment=alignment,
        # As with a purse, 0 is what a tool writes where nobody counts.
        xp=boxes.number(Entry.XP, "Experience", _before_a_slash(sheet.xp), 0, limits.EXPERIENCE) or None,
        base_attack=boxes.number(Entry.BASE_ATTACK, "Base attack", _before_a_slash(sheet.base_attack), 0),
        grapple=boxes.number(Entry.GRAPPLE, "Grapple", _before_a_slash(sheet.grapple)),
        ranks=ranks,
        skills=skills,
        feats=feats,
        items=items,
        spells=parts.spells(sheet.spells),
        skipped=(
            *(*boxes.skipped, *unsure_levels, *unread_alignment, *unread_skills, *unread_feats, *unread_items),
            *(*sheet.skipped, *unread_attacks),
        ),
        notes=(*of_hit_points, *sheet.notes, *of_attacks, *[kept] * bool(others)),
    )


def _maximum(box: str) -> tuple[str, list[str]]:
    """12/31 is a wounded character. 31/12 may as well be one with hit points to spare, so it stays unclear."""
    own, temporary = _TEMPORARY.subn("", box)
    notes = [WOUNDS_LEFT_OUT] * temporary
    pair = re.fullmatch(r"(-?[0-9]{1,4}) ?/ ?([0-9]{1,4})", without_asides(own))
    if pair and int(pair[1]) < int(pair[2]):
        return pair[2], [f"I took {pair[0]} hit points to mean a maximum of {pair[2]}.", *notes]
    return own, notes


def _before_a_slash(box: str) -> str:
    """The first of +6/+1, or of experience beside what the next level needs. A box with no digit is blank."""
    return cells.total_of(box).partition("/")[0] if re.search("[0-9]", box) else ""


class _Boxes:
    def __init__(self) -> None:
        self.skipped: list[Skip] = []

    def number(
        self, entry: Entry, what: str, text: str, low: int = -limits.BONUS, high: int = limits.BONUS
    ) -> int | None:
        if cells.is_empty(text):
            return None
        if (figure := cells.whole(text)) is not None and low <= figure <= high:
            return figure
        why = "is not one clear number" if figure is None else "is out of range"
        self.skipped.append(Skip(entry, what, f"{names.quoted(text)} {why}"))
        return None

    def armor_class(self, sheet: Transcript) -> ArmorClass | None:
        boxes = (("AC", sheet.ac), ("Touch AC", sheet.touch), ("Flat-footed AC", sheet.flat_footed))
        normal, touch, flat_footed = (
            self.number(Entry.AC, what, text, limits.LOWEST_AC, limits.HIGHEST_AC) for what, text in boxes
        )
        if not normal and (touch or flat_footed) and cells.is_empty(sheet.ac):
            self.skipped.append(Skip(Entry.AC, "AC", "a touch or flat-footed AC needs the ordinary one"))
        return ArmorClass(normal, touch or None, flat_footed or None) if normal else None

    def abilities(self, sheet: Transcript, *, unliving: bool) -> Scores:
        boxes = {ABILITY_NAMES.get(names.key(name)): text for name, text in reversed(sheet.abilities)}
        scores: list[tuple[Stat, int | None]] = []
        for ability in ABILITIES:
            if not (text := names.key(boxes.get(ability, ""))):
                continue
            score = cells.score(text)
            if not text.strip("-*") or (score == 0 and unliving):
                scores.append((ability, None))
            elif score and score <= limits.SCORE:
                scores.append((ability, score))
            else:
                why = f"{names.quoted(text)} is not one clear score"
                self.skipped.append(Skip(Entry.ABILITIES, ability.capitalize(), why))
        return tuple(scores)

    def craft_bonuses(self, sheet: Transcript) -> tuple[tuple[str, int], ...]:
        bonuses: dict[str, int] = {}
        for skill, text, _ in sheet.skills:
            craft = parts.skill(skill)
            if not craft or craft.stat is not Stat.CRAFT or len(bonuses) >= limits.TRADES:
                continue
            if (bonus := self.number(Entry.CRAFT, skill, text)) is not None:
                bonuses.setdefault(craft.speciality, bonus)
        bare = [text for skill, text, _ in sheet.skills if _NO_TRADE.fullmatch(names.key(skill)) and cells.whole(text)]
        if bare and not bonuses:
            self.skipped.append(Skip(Entry.CRAFT, "Craft", f"{names.quoted(bare[0])} names no trade"))
        return tuple(bonuses.items())

    def gold(self, text: str) -> int | None:
        """An empty purse is taken for one that nobody filled in, and stays untracked."""
        if cells.is_empty(text):
            return None
        try:
            copper = money.price(text_coins.in_a_box(text))
        except Refusal:
            self.skipped.append(Skip(Entry.GOLD, "Gold", f"{names.quoted(text)} is not a plain sum"))
            return None
        if not copper:
            self.skipped.append(Skip(Entry.GOLD, "Gold", "the purse is empty, so I do not track it"))
        return copper or None
