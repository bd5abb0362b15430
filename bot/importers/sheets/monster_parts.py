"""A pasted monster's skills, feats and alignment, which are read as a character's are."""

from bot.core import limits
from bot.core.value import replace
from bot.importers.sheets import text_parts
from bot.importers.sheets.checking import checked
from bot.importers.sheets.transcript import Transcript
from bot.model.character import Character
from bot.rules.character.record import Entry
from bot.rules.stats import totals


def with_parts(monster: Character, block: str) -> Character:
    """Every printed total stays as it is printed."""
    read = checked(text_parts.added_to(Transcript(source="a stat block"), block))
    monster = totals.edited(monster, feats=read.feats, alignment=read.alignment or "", heal_skill=read.heal_skill)
    monster = totals.with_skills(monster, dict(read.skills))
    unread = (f"not read: {each.what}"[: limits.LABEL_LENGTH] for each in read.skipped if each.entry is Entry.SKILLS)
    notes = (*monster.defenses.unapplied, *unread)[: limits.DEFENSES]
    return replace(monster, craft_bonuses=read.craft_bonuses, defenses=replace(monster.defenses, unapplied=notes))
