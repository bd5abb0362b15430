"""Plain text or Markdown: a stat block, or else a sheet of labelled figures."""

import re

from bot.core.names import quoted
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.sheets import labelled, text_coins, text_parts, tidying
from bot.importers.sheets.attacks import kept_apart
from bot.importers.sheets.checking import checked
from bot.importers.sheets.transcript import Transcript
from bot.importers.sheets.unread import unread
from bot.importers.statblock.markup import unmarked
from bot.importers.statblock.reading import StatBlock, reading
from bot.importers.statblock.text import LONGEST, field, heading, pattern, plain_lines
from bot.model.defenses import Defenses
from bot.rules.character.record import Entry, Record, Skip
from bot.srd.npc import UNLIVING

_OF_OTHER_GAMES = pattern(
    r"(?m)\bhealing surges?\b|\bbloodied:? \d|\bproficiency bonus:? \+?\d|\b[ek]ac:? \d|\bthac0\b|; act \dd\d|"
    r"^\W*ancestry\W*:|\bclass dc:? \d|\bcreature -?\d+\W*$"
)
_GEAR = pattern(heading("other gear|possessions") + "|(?<!combat )" + heading("gear"))


def record(text: str) -> Record:
    text = text[:LONGEST]
    if _OF_OTHER_GAMES.search(text):
        raise Refusal("That sheet is for another game. I read those for 3.5 and Pathfinder 1.")
    # Older Hero Lab puts "and" between all that is carried, down to the unarmed strike.
    if re.search(r"(?i)\band\s+unarmed strike", text) and "hero lab" in text.lower():
        text = re.sub(r"(?i)(?<=\)) and(?= ?\r?\n)", " or", text)
    try:
        block = reading(text)
    except Refusal:  # The second creature may be only their familiar or mount.
        block = reading(tidying.without_companions(unmarked(text)))
    read = (
        _of_a_stat_block(block, text)
        if _is_a_stat_block(block)
        else checked(text_parts.added_to(labelled.transcript(text), text))
    )
    return replace(read, skipped=(*read.skipped, *unread(read, plain_lines(text))))


def _is_a_stat_block(block: StatBlock) -> bool:
    """A hand-made sheet may state a size and type too, but it heads a line with each save, or with its class."""
    saves_are_apart = block.saves is not None and block.saves[1:] == (None, None)
    has_boxes = re.search(r"(?i)(?<!armor )(?<!armour )\b(?:class|player):", block.figures)
    is_run_in = "; Saves: " in block.figures
    return bool((block.kind or is_run_in) and (block.hp or block.ac) and not (saves_are_apart or has_boxes))


def _of_a_stat_block(block: StatBlock, text: str) -> Record:
    """What a monster's paste leaves unread comes from the labels: skills, coins, and a figure that stands alone."""
    loose = labelled.transcript(block.figures.replace("; ", "\n"))
    classes = " / ".join(f"{name} {level}" for name, level in block.classes)
    count = re.search(r"(?i)(?<![\w+-])(\d{1,3}) ?HD", block.hit_dice)
    fort, ref, will = block.saves or (loose.fort, loose.ref, loose.will)
    sheet = Transcript(
        source="a stat block",
        # Only hit dice can show that no class is missing from those that are known.
        classes=classes if block.hit_dice else loose.classes,
        level=count[1] if count else "",
        hit_dice=block.hit_dice or loose.hit_dice,
        max_hp=str(block.hp or loose.max_hp),
        fort=str(fort),
        ref="" if ref is None else str(ref),
        will="" if will is None else str(will),
        gold=text_coins.coins_among(gear) if (gear := field(block.text, _GEAR)) else loose.gold,
    )
    rest = checked(text_parts.added_to(sheet, text), block.weapons)
    attacks = block.unread_attacks
    notes = [f"The block gives no hit points, so {block.hp} is the average of {block.hit_dice}."] * block.hp_is_average
    notes += (kept_apart(each) for each in attacks if each.kept_apart)
    skipped = [Skip(Entry.WEAPONS, quoted(line), why) for line, why, apart in attacks if not apart]
    return replace(
        rest,
        name=block.name,
        init=block.init,
        ac=block.ac,
        abilities=block.abilities,
        defenses=None if block.defenses == Defenses() else block.defenses,
        unliving=block.kind in UNLIVING if block.kind else None,
        skipped=(*rest.skipped, *skipped),
        notes=(*notes, *rest.notes),
    )
