"""The rarer ways to write a stat block, reworded as the usual ones so that one reader serves them all."""

import re
from fractions import Fraction
from string import capwords

from bot.importers.statblock import pcgen
from bot.importers.statblock import text as block
from bot.importers.statblock.text import HP, asides_blanked, label, pattern
from bot.importers.statblock.wording import reworded

_LABEL_IN_ONE_CASE = re.compile(
    r"(?:^|(?<=; ))(?:(?:melee|ranged)(?! ?(?:touch ?)?\()|(?:full )?attacks?|special (?:attacks|actions|qualities)|"
    r"speed|spd|space|base at\w+|saves|abilities|skills|feats|languages|sq|(?:combat |other )?gear|possessions|"
    r"offen[cs]e|tactics|statistics|ecology|environment|dr|immune|resist|weakness\w*|sr|a(?:tk|ttack) options|"
    r"(?:\w+ )?(?:spell-like abilities|spells (?:known|prepared)))\b"
)
# Older Hero Lab writes two slams as Slam x2 +11 x2.
_COUNTED_TWICE = pattern(
    r"\b((?!(?:melee|ranged|weapon|and|or) )[a-z]{1,30}(?: [a-z]{1,30})?) x(\d\d?)( \([^()]*\))? ([+-]\d+) x\2\b"
)

_IS_RUN_IN = pattern(r"[;,] (?:sv:? fort|(?:hd|hit dice):? \d[^;]{0,80}; hp\b)|; cr:? [\d/-]+; ")
_RUN_IN_FIGURE = pattern(r"(?:^|[;:,] )(?:cr|hd|hit dice|hp|init)\b")
_RUN_IN_TITLE = pattern(r"^(?:name: )?([^:;]{1,80}?)(?: \(\d+\))?(?:,? (?=(?:fe)?male )|: |; |,? (?=cr\b))")
_RUN_IN_LABELS = {
    r"(?:atk|attack) ?/ ?full (?:atk|attack)|full (?:atk|attack)": "Full Attack",
    r"atks?|attacks?": "Attack",
    r"sa": "Special Attacks",
    r"sq": "Special Qualities",
    r"al": "Alignment",
    r"sv": "Saves",
}
_NAMED_LAST = pattern(
    r"(^|\b(?:or|and) |[,;:] )([+-]\d+(?:/[+-]\d+){0,7} (?:melee|ranged)(?: touch)?) "
    r"\(([^(),]{1,100}), ((?:[^()]|\([^()]{0,40}\)){1,100})\)"
)
_RUN_IN_DEFENCE = pattern(r"; (?=(?:dr|sr|resist|immune|fast healing|regeneration)\b)([^;]{1,200})")

_POOLS = r"(?:\d{1,2}/)?\d{1,3} ?d\d{1,2}(?:(?: ?[+-] ?| plus | and )(?:\d{1,3}d\d{1,2}|\d{1,4})){0,12}"
_HIT_DICE = pattern(label("hit dice|hd") + rf":? ?(?P<dice>{_POOLS})(?![\dd])")
_HP_AFTER_DICE = pattern(rf"[;,]? ?\((?:hp:? ?)?({HP})(?: ?hp| hit points)?\)")
_OWN_HP = pattern(label("hp|hit points") + rf":? ?({HP})(?!\d|,\d|, \d| ?[/+]| ?d\d)")
_ANY_HP = pattern(label("hp|hit points") + r"\W{0,3}\d|\d ?hp\b")


def usual_lines(pasted: str) -> tuple[list[str], bool]:
    """The block's lines, and whether its hit points had to be worked out from its hit dice."""
    lines = [_COUNTED_TWICE.sub(r"\2 \1\3 \4", line) for line in _in_mixed_case(block.plain_lines(pasted))]
    text, is_average = _with_hit_points("\n".join(reworded(_spelled_out(pcgen.as_run_in(lines)))))
    return text.splitlines(), is_average


def _in_mixed_case(lines: list[str]) -> list[str]:
    """Labels are told from prose by their capitals, which a block all in one case has lost."""
    text = "".join(lines)
    if not (text.isupper() or text.islower()):
        return lines
    mixed = [_LABEL_IN_ONE_CASE.sub(lambda found: capwords(found[0]), line.lower()) for line in lines]
    return [capwords(mixed[0]), *(line.replace("special abilities", "SPECIAL ABILITIES") for line in mixed[1:])]


def _spelled_out(lines: list[str]) -> list[str]:
    """The run-in layout, with the SRD's labels and its name on a line of its own."""
    if not _IS_RUN_IN.search(" ".join(lines)):
        return lines
    figures_at = next((at for at, line in enumerate(lines) if _RUN_IN_FIGURE.search(line)), 0)
    # A narrow column may break the line between the name and the first figure.
    nearby = range(figures_at, max(-1, figures_at - 4), -1)
    first = next((at for at in nearby if re.match(r"[^:;.]{1,80}:", lines[at])), figures_at)
    above, text = lines[:first], " ".join(lines[first:])
    title = _RUN_IN_TITLE.match(text)
    if title and not re.match(r"(?i)(?:fe)?male |cr\b", title[1]) and not (above and ";" in title[0]):
        above, text = [f"{title[1]} CR -"], text[title.end() :]
    text = re.sub(r"(?i)(?:^|[;:,]? )cr:? [\d/-]+(?=;)", "", text).lstrip("; ")
    text = re.sub(r"(?i)(\dd\d+(?:[+-]\d+)?) ?(?:\([a-z ]+\) ?)?, (?=\d+d\d[^;]{0,60}; hp)", r"\1 plus ", text)
    for short, long in _RUN_IN_LABELS.items():
        text = re.sub(rf"(?i); (?:{short}):? (?!options)", f"; {long}: ", text)
    text = _NAMED_LAST.sub(r"\1\4 \2 (\3)", text)
    figures, saves, rest = text.partition("; Saves: ")
    # Such a block may list a defence as an entry by itself, anywhere.
    if saves and (defences := _RUN_IN_DEFENCE.findall(figures)):
        figures = _RUN_IN_DEFENCE.sub("", figures)
        before, _, qualities = figures.partition("; Special Qualities: ")
        figures = f"{before}; Special Qualities: {'; '.join(defences)}; {qualities}"
    return [*above, figures + saves + rest]


def _with_hit_points(text: str) -> tuple[str, bool]:
    """Hit points that stand apart from their dice are put beside them, as 5d10+10 (42 hp)."""
    flat = text.replace("\n", " ")
    if block.hit_points(flat) or not (dice := _HIT_DICE.search(asides_blanked(flat))):
        return text, False
    before, after = text[: dice.end()], text[dice.end() :]
    if beside := _HP_AFTER_DICE.match(flat, dice.end()):
        return f"{before} ({beside[1]} hp){text[beside.end() :]}", False
    figures = block.up_to_the_prose(flat, dice.end())
    if stated := _OWN_HP.search(figures):
        return f"{before} ({stated[1]} hp){after}", False
    # Hit points that are there but unclear, or dice that go on in words, must not become an average.
    if _ANY_HP.search(figures) or re.match(r" ?(?:[-+(x×/]|plus |and )", after):
        return text, False
    return f"{before} ({_average(dice['dice'])} hp){after}", True


def _average(hit_dice: str) -> int:
    total = Fraction()
    for sign, count, share, sides in re.findall(r"(-?) ?(\d+)(?:/(\d+))?(?: ?d(\d+))?", hit_dice.lower()):
        each = Fraction(int(sides) + 1, 2) if sides else 1
        total += Fraction(int(sign + count), int(share or 1) or 1) * each
    return max(1, int(total))
