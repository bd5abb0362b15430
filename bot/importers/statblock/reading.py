"""All that a stat block states. Whoever asks decides which gaps are too many."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.core import kinds, limits
from bot.core.refusal import Refusal
from bot.importers.statblock import layouts
from bot.importers.statblock import text as block
from bot.importers.statblock.attacks import attack_lines, stated_drain, stated_poison
from bot.importers.statblock.defenses import printed_defenses
from bot.importers.statblock.figures import SAVES, SAVES_LINE, saves, stated_ac, stated_scores
from bot.importers.statblock.name import creature_name
from bot.importers.statblock.text import label, pattern, without_asides
from bot.model.defenses import Defenses
from bot.model.stats import ArmorClass, Scores, Stat
from bot.model.weapon import Weapon
from bot.parse.attacks import from_stat_block
from bot.parse.attacks.routines import Failure
from bot.parse.creature_types import with_grants
from bot.parse.levels import classes_among
from bot.srd.npc import within

_HIT_DICE_LABEL = pattern(label("hit dice|hd") + r":? ?(?=\d)")
_INIT = pattern(label("initiative|init") + r":? ?([+-]? ?\d+)(?![\d.]\d)")
_LEVEL_FIRST = pattern(r"\b(\d\d?)(?:st|nd|rd|th)[ -]level ([a-z]+)")
_SUBTYPES = pattern(r" ?[(\[]([^()\]]*)[)\]]")


@dataclass(frozen=True, kw_only=True)
class StatBlock:
    """None, or an empty text, is what the block does not state."""

    text: str
    figures: str  # The lines up to any prose or second set of numbers.
    name: str
    kind: str
    size: str
    subtypes: tuple[str, ...]
    classes: Sequence[tuple[str, int]]
    hit_dice: str
    hp: int | None
    hp_is_average: bool
    saves: tuple[int, int | None, int | None] | None
    init: int | None
    ac: ArmorClass | None
    abilities: Scores
    defenses: Defenses
    weapons: tuple[Weapon, ...]
    unread_attacks: Sequence[Failure]


def reading(pasted: str, name: str = "") -> StatBlock:
    lines, hp_is_average = layouts.usual_lines(pasted)
    text = " ".join(lines)
    figures = block.first_figures(text)
    _refuse_several(text, figures)

    hit_points, type_line = block.hit_points(figures), _type_line(figures)
    name, init = name.strip() or creature_name(lines), _INIT.search(without_asides(figures))
    kind, size = (type_line["type"].lower(), type_line["size"].lower()) if type_line else ("", "")
    scores = stated_scores(text)
    bracket = type_line and _SUBTYPES.match(figures, type_line.end())
    subtypes = [each.strip() for each in bracket[1].lower().split(",")] if bracket else []
    subtypes += ["mindless"] * ((Stat.INT, None) in scores)
    numbers = hit_points or SAVES.search(figures)
    printed = printed_defenses(text, figures, numbers, size) if numbers else Defenses()
    defenses = with_grants(printed, kind, subtypes, size)
    venom = stated_poison(text, f"{name.replace(',', '')[:43].strip()} poison")
    weapons, unread = from_stat_block(
        *attack_lines(text), natural_qualities=_strikes_as(defenses, subtypes), poison=venom, drain=stated_drain(text)
    )
    return StatBlock(
        text=text,
        figures="\n".join(lines)[: len(figures)],
        name=name,
        kind=kind,
        size=size,
        subtypes=tuple(each for each in subtypes if re.fullmatch("[a-z ]{1,30}", each) and each != "mindless")[:20],
        classes=_classes(figures, numbers) or classes_among(name.partition("(")[2]),
        hit_dice=hit_points["dice"] if hit_points else "",
        hp=within("hit points", hit_points["hp"], 1, limits.HIT_POINTS) if hit_points else None,
        hp_is_average=hp_is_average,
        saves=saves(figures),
        init=within("initiative", init[1], -limits.BONUS, limits.BONUS) if init else None,
        ac=stated_ac(figures),
        abilities=scores,
        defenses=defenses,
        weapons=weapons,
        unread_attacks=unread,
    )


def _classes(figures: str, numbers: re.Match[str] | None) -> list[tuple[str, int]]:
    """They come before the hit points, except where those follow the name. There they come before the initiative."""
    for end in filter(None, (numbers, _INIT.search(figures))):
        if found := classes_among(_LEVEL_FIRST.sub(r"\2 \1", without_asides(figures[: end.start()]))):
            return found
    return []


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
