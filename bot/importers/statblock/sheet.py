"""A stat block as a character."""

import re
from collections.abc import Sequence

from bot.core import kinds, limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.importers.npc import POOL, npc_sheet, within
from bot.importers.statblock import text as block
from bot.importers.statblock.attacks import attack_lines, stated_poison
from bot.importers.statblock.defenses import printed_defenses
from bot.importers.statblock.figures import SAVES_LINE, saves, stated_ac, stated_scores
from bot.importers.statblock.name import creature_name
from bot.importers.statblock.text import label, pattern, without_asides
from bot.model.character import Character
from bot.model.defenses import Defenses
from bot.model.stats import Stat
from bot.parse.attacks import from_stat_block
from bot.parse.creature_types import with_grants
from bot.parse.levels import HIT_DIE

_RACIAL_DIE = {"dragon": 12, "undead": 12, "construct": 10, "magical beast": 10, "ooze": 10, "fey": 6}
_HIT_DICE_LABEL = pattern(label("hit dice|hd") + r":? ?(?=\d)")
_INIT = pattern(label("initiative|init") + r":? ?([+-]? ?\d+)(?![\d.]\d)")
_CLASS_LEVEL = pattern(rf"(?<![a-z])({'|'.join(HIT_DIE)}) (\d{{1,3}})(?!\d)")
_SUBTYPES = pattern(r" ?[(\[]([^()\]]*)[)\]]")


def creature(pasted: str, name: str = "") -> Character:
    lines = block.plain_lines(pasted)
    text = " ".join(lines)
    figures = block.first_figures(text)
    _refuse_several(text, figures)

    hit_points, type_line = block.hit_points(figures), _type_line(figures)
    bonuses, init = saves(figures), _INIT.search(without_asides(figures))
    name = name.strip() or creature_name(lines)
    if not (hit_points and bonuses and init and type_line and name):
        wanted = {
            "a name": name,
            "the size and type (Large giant)": type_line,
            "hit points with their hit dice": hit_points,
            "the initiative": init,
            "the Fortitude save": bonuses,
        }
        missing = names.listed(what for what, found in wanted.items() if not found)
        raise Refusal(f"I cannot find {missing} in that stat block. Paste all of it, or use /character create.")

    kind, size, (fort, ref, will) = type_line["type"].lower(), type_line["size"].lower(), bonuses
    classes = _CLASS_LEVEL.findall(without_asides(figures[: hit_points.start()]))
    sheet = npc_sheet(
        name.replace(",", ""),
        kind,
        _with_sizes(hit_points["dice"], kind, {name.lower(): int(level) for name, level in classes}),
        within("hit points", hit_points["hp"], 1, limits.HIT_POINTS),
        fort,
        within("initiative", init[1], -limits.BONUS, limits.BONUS),
    )
    scores = stated_scores(text)
    bracket = _SUBTYPES.match(figures, type_line.end())
    subtypes = [each.strip() for each in bracket[1].lower().split(",")] if bracket else []
    subtypes += ["mindless"] * ((Stat.INT, None) in scores)
    defenses = with_grants(printed_defenses(text, figures, hit_points, size), kind, subtypes, size)
    venom = stated_poison(pasted, f"{sheet.name[:43].strip()} poison")
    weapons, skipped = from_stat_block(
        *attack_lines(pasted), natural_qualities=_strikes_as(defenses, subtypes), poison=venom
    )
    gaps = (*defenses.unapplied, *(f"attack not read: {line}"[:100] for line in skipped))[: limits.DEFENSES]
    defenses = replace(defenses, unapplied=gaps)
    return replace(
        sheet,
        ref=ref,
        will=will,
        ac=stated_ac(figures),
        abilities=scores,
        defenses=defenses,
        weapons=weapons[: limits.WEAPONS],
    )


def _strikes_as(defenses: Defenses, subtypes: Sequence[str]) -> tuple[str, ...]:
    """Natural weapons count as the magic that passes their owner's DR, and as its alignment."""
    bypassed_by = {word for each in defenses.reductions for words in each.bypass for word in words}
    magic = ("magic", "epic") if "epic" in bypassed_by else ("magic",) * ("magic" in bypassed_by)
    return (*magic, *(each for each in kinds.ALIGNMENTS if each in subtypes))


def _refuse_several(text: str, figures: str) -> None:
    first_set = block.SECOND_SET.split(text, maxsplit=1)[0]
    hit_points = len(block.DICE_THEN_HP.findall(first_set)) + len(block.HP_THEN_DICE.findall(first_set))
    sets = max(hit_points, len(SAVES_LINE.findall(without_asides(figures))))
    if sets > 1:
        raise Refusal(f"That holds {sets} creatures, side by side or one after another. Paste one at a time.")


def _type_line(figures: str) -> re.Match[str] | None:
    """The last size and type before the numbers begin, since a name such as Large Animal Spirit may come first."""
    numbers = _HIT_DICE_LABEL.search(figures) or block.HP_THEN_DICE.search(figures)
    found = list(block.TYPE_LINE.finditer(block.asides_blanked(figures[: numbers.start()] if numbers else figures)))
    return found[-1] if found else block.TYPE_LINE.search(figures)


def _with_sizes(hit_dice: str, kind: str, classes: dict[str, int]) -> str:
    """A bare count, as in 7 HD, becomes the dice of the class levels and, for the rest, of the creature's type."""
    total = re.search(r"(\d+/\d+|\d+) ?HD", hit_dice, re.IGNORECASE | re.ASCII)
    if total is None or re.search(POOL, hit_dice, re.IGNORECASE | re.ASCII):
        return hit_dice
    racial_die = _RACIAL_DIE.get(kind, 8)
    if "/" in total[1]:
        return f"{total[1]}d{racial_die}"
    racial = within("hit dice", total[1], 1, limits.LEVEL) - sum(classes.values())
    if racial < 0:
        raise Refusal(f"That block has more class levels than its {total[1]} HD. Correct one of the two.")
    pools = [(racial, racial_die), *((level, HIT_DIE[name]) for name, level in classes.items())]
    return " ".join(f"{count}d{die}" for count, die in pools if count)
