"""A stat block as a monster."""

import re
from collections.abc import Sequence

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.statblock.figures import stated_base_attack
from bot.importers.statblock.powers import stated_powers
from bot.importers.statblock.reading import reading
from bot.model.character import Character
from bot.model.stats import Size, Stat
from bot.parse.attacks.routines import Failure
from bot.parse.levels import HIT_DIE
from bot.rules.powers.monsters import innate
from bot.rules.stats import figures, totals
from bot.srd import powers
from bot.srd.npc import POOL, npc_sheet, within

_RACIAL_DIE = {"dragon": 12, "undead": 12, "construct": 10, "magical beast": 10, "ooze": 10, "fey": 6}


def creature(pasted: str, name: str = "") -> Character:
    read = reading(pasted, name)
    if not (read.hp and read.saves and read.kind and read.name) or read.init is None:
        wanted = {
            "a name": read.name,
            "the size and type (Large giant)": read.kind,
            "hit points with their hit dice": read.hp,
            "the initiative": read.init is not None,
            "the Fortitude save": read.saves,
        }
        missing = names.listed(what for what, found in wanted.items() if not found)
        raise Refusal(f"I cannot find {missing} in that stat block. Paste all of it, or use /character create.")

    fort, ref, will = read.saves
    hit_dice = _with_sizes(read.hit_dice, read.kind, read.classes)
    notes = [f"no hp given, so {read.hp} is the average"] * read.hp_is_average
    notes += [*map(_briefly, read.unread_attacks), *read.defenses.unapplied]
    base_attack, grapple = stated_base_attack(read.figures)
    sheet = totals.edited(
        npc_sheet(read.name.replace(",", ""), read.kind, hit_dice, read.hp),
        fort=fort,
        init=read.init,
        ref=ref,
        will=will,
        ac=read.ac,
        abilities=read.abilities,
        defenses=replace(read.defenses, unapplied=tuple(dict.fromkeys(notes))[: limits.DEFENSES]),
        weapons=read.weapons,
        size=Size(read.size) if read.size in tuple(Size) else None,
        subtypes=read.subtypes,
        base_attack=within("base attack", base_attack, -limits.BONUS, limits.BONUS) if base_attack else None,
        grapple=within("grapple", grapple, -limits.BONUS, limits.BONUS) if grapple else None,
    )
    return replace(sheet, powers=tuple(_if_it_works(row, sheet) for row in stated_powers(read.text, read.weapons)))


def _if_it_works(row: str, sheet: Character) -> str:
    """A power that cannot be read, or needs a figure that the block lacks, is only named."""
    power = powers.read(row)
    try:
        if power.when == "hold" or re.search("@grab|@swallow", power.does):
            figures.require(sheet, Stat.GRAPPLE)
        if power.does and power.when not in ("rake", "sneak", "charge", "gizzard"):
            innate.action(power, sheet, lost=1, critical=0)
    except Refusal:
        when = "hit" if power.when == "hit" else "use"
        return power._replace(when=when, does="", left=power.name.lower()).written
    return row


def _briefly(unread: Failure) -> str:
    """The note stays on the sheet for good, so it names the attack and leaves out the reason."""
    if unread.kept_apart:
        return "a routine is kept as separate attacks"
    attack = names.quoted(unread.text).strip("“”")
    return f"attack not read: {re.split(r' [+-] ?[0-9]| [(]', attack, maxsplit=1)[0]}"


def _with_sizes(hit_dice: str, kind: str, classes: Sequence[tuple[str, int]]) -> str:
    """A bare count, as in 7 HD, becomes the dice of the class levels and, for the rest, of the creature's type."""
    total = re.search(r"(\d+/\d+|\d+) ?HD", hit_dice, re.IGNORECASE | re.ASCII)
    if total is None or re.search(POOL, hit_dice, re.IGNORECASE | re.ASCII):
        return hit_dice
    racial_die = _RACIAL_DIE.get(kind, 8)
    if "/" in total[1]:
        return f"{total[1]}d{racial_die}"
    racial = within("hit dice", total[1], 1, limits.LEVEL) - sum(level for _, level in classes)
    if racial < 0:
        raise Refusal(f"That block has more class levels than its {total[1]} HD. Correct one of the two.")
    pools = [(racial, racial_die), *((level, HIT_DIE[name]) for name, level in classes)]
    return " ".join(f"{count}d{die}" for count, die in pools if count)
