"""A transcript as a record. Each box is read, or named as skipped; none is guessed."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.importers.sheets import attacks, cells, defenses, levels
from bot.importers.sheets.transcript import Transcript
from bot.model.stats import ABILITIES, ArmorClass, Scores, Stat
from bot.parse import money
from bot.parse.figures import ABILITY_NAMES
from bot.rules.character.record import Entry, Record, Skip
from bot.rules.crafting.plans import trade_name
from bot.srd.npc import UNLIVING

_CRAFT = re.compile(r"craft ?[(\[:,/ -] ?([a-z][a-z' -]{1,40}?) ?[)\]]?(?: ?\(int\))?")
_NO_TRADE = re.compile(r"craft(?:\W+(?:int|untrained|any|all|other)\)?)?\W*")
# Sheets name these three by what they make.
_TRADES = {
    "weaponsmithing": r"weapons?(?: ?smith(?:ing)?)?",
    "armorsmithing": r"armou?r(?:s|er| ?smith(?:ing)?)?",
    "bowmaking": r"bows?|bowyer|bow ?mak(?:er|ing)",
}


def checked(sheet: Transcript) -> Record:
    boxes = _Boxes()
    kind = names.key(sheet.kind)
    abilities = boxes.abilities(sheet, unliving=kind in UNLIVING)
    class_levels, unsure_levels = levels.read(sheet.classes, sheet.level, sheet.hit_dice)
    weapons, unread_attacks = attacks.read(sheet.attacks)
    heal = next((bonus for skill, bonus in sheet.skills if re.fullmatch(r"heal(?: ?\(wis\))?", names.key(skill))), "")
    return Record(
        source=sheet.source,
        name=sheet.name,
        levels=class_levels,
        # A sheet that nobody has given hit points holds 0.
        max_hp=boxes.number(Entry.MAX_HP, "Hit points", sheet.max_hp, 0, limits.HIT_POINTS) or None,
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
        skipped=(*boxes.skipped, *unsure_levels, *sheet.skipped, *unread_attacks),
        notes=tuple(sheet.notes),
    )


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
        for skill, text in sheet.skills:
            craft = _CRAFT.fullmatch(names.key(skill))
            if craft and not _NO_TRADE.fullmatch(craft[0]) and len(bonuses) < limits.TRADES:
                trade = next((name for name, words in _TRADES.items() if re.fullmatch(words, craft[1])), craft[1])
                if (bonus := self.number(Entry.CRAFT, skill, text)) is not None:
                    bonuses.setdefault(trade_name(trade), bonus)
        bare = [text for skill, text in sheet.skills if _NO_TRADE.fullmatch(names.key(skill)) and cells.whole(text)]
        if bare and not bonuses:
            self.skipped.append(Skip(Entry.CRAFT, "Craft", f"{names.quoted(bare[0])} names no trade"))
        return tuple(bonuses.items())

    def gold(self, text: str) -> int | None:
        """An empty purse is taken for one that nobody filled in, and stays untracked."""
        if cells.is_empty(text):
            return None
        try:
            return money.price(text) or None
        except Refusal:
            self.skipped.append(Skip(Entry.GOLD, "Gold", f"{names.quoted(text)} is not a plain sum"))
            return None
