"""A stat block's saves, AC and abilities. What is missing or unclear stays unknown."""

import re
from contextlib import suppress

from bot.core import limits
from bot.core.refusal import Refusal
from bot.importers.statblock.text import asides_blanked, heading, label, pattern, without_asides
from bot.model.stats import ABILITIES, ArmorClass, Scores
from bot.parse.figures import ABILITY_NAMES, abilities, armor_class
from bot.srd.npc import within

_BONUS = r"[+-]? ?\d+"
_ASIDE = r"(?: ?\((?:[^()]|\([^()]*\)){0,300}\))?"
_FORT = label("fortitude|fort") + r":? ?(?P<fort>[+-] ?\d+|\d+(?=[,;]? ?ref))"
SAVES = pattern(
    rf"(?:{label('saves')}:? ?)?{_FORT}{_ASIDE}(?:[,;. ]{{0,4}}ref(?:lex)?:? ?(?:(?P<ref>{_BONUS})|-+){_ASIDE})?"
    rf"(?:[,;. ]{{0,4}}will:? ?(?:(?P<will>{_BONUS})|-+){_ASIDE})?"
)
SAVES_LINE = pattern(_FORT + r"\W{0,4}ref")
_UNLABELLED_SAVES = pattern(rf"{label('saves')}:? ?(?P<fort>{_BONUS}) ?/ ?(?P<ref>{_BONUS}) ?/ ?(?P<will>{_BONUS})")
_AC_LABEL = pattern(label("armou?r class|ac") + r":? ?(?=\d)")
_OTHER_AC = r"(?:touch|flat[ -]{0,2}footed|ff)(?: ac)?"
_AC = pattern(rf"\d+(?:/-?\d+/-?\d+)?{_ASIDE}(?:[,;. ]{{0,4}}{_OTHER_AC}:? ?-?\d+{_ASIDE}){{0,2}}")
_SCORE = rf"({'|'.join(ABILITY_NAMES)}):? ?(\d+(?: ?/ ?\d+)?|-+(?!\d)|[øØ])"
_SCORES = pattern(label(rf"(?=str)(?:{_SCORE}[,;. ]{{0,4}}){{3,6}}"))
_BAB = label(r"base at(?:tac)?k(?: bonus)?|bab")
_BASE_ATTACK_AND_GRAPPLE = pattern(rf"{_BAB} ?/ ?(?:grapple|grap|grp):? ?([+-]?\d+(?: ?/ ?(?:[+-]?\d+|-)){{0,4}})")
_BASE_ATTACK = pattern(rf"{_BAB}:? ?\+?(\d+)(?!\d| ?\+)")
_GRAPPLE = pattern(r"(?m)(?:^|(?<=[;.,/\d)] ))(?:grapple(?: check)?|grap|grp):? ?([+-]?\d+)(?!\d| ?\+)")
_STATISTICS = pattern(rf"(?<!base ){heading('statistics')}(?=[ -]*str)")


def saves(figures: str) -> tuple[int, int | None, int | None] | None:
    stated = without_asides(figures)
    line = SAVES_LINE.search(stated)
    if not (found := SAVES.search(stated, line.start() if line else 0) or _UNLABELLED_SAVES.search(stated)):
        return None
    ref, will = (
        within(name, found[group], -limits.BONUS, limits.BONUS) if found[group] else None
        for name, group in (("Reflex", "ref"), ("Will", "will"))
    )
    return within("Fortitude", found["fort"], -limits.BONUS, limits.BONUS), ref, will


def ac_span(figures: str) -> re.Match[str] | None:
    start = _AC_LABEL.search(asides_blanked(figures))
    return _AC.match(figures, start.end()) if start else None


def stated_ac(figures: str) -> ArmorClass | None:
    if span := ac_span(figures):
        with suppress(Refusal):
            return armor_class(span[0])
    return None


def stated_scores(text: str) -> Scores:
    """Tactics may quote another set before the Statistics heading. Of two figures, as in Str 16/20, neither is sure."""
    stated = without_asides(text)
    section = _STATISTICS.search(stated)
    scores: Scores = ()
    if run := _SCORES.search(stated, section.end() if section else 0):
        for ability, figure in re.findall(_SCORE, run[0], re.IGNORECASE | re.ASCII)[: len(ABILITIES)]:
            with suppress(Refusal):
                scores = abilities(f"{ability} {figure}", scores)
    return scores


def stated_base_attack(text: str) -> tuple[str, str]:
    """Base attack and grapple, each empty if it is not there. Iterative attacks may stand between the two."""
    if pair := _BASE_ATTACK_AND_GRAPPLE.search(text):
        base_attack, *others = re.findall(r"[+-]?\d+|-", pair[1])
        return base_attack, "".join(others[-1:]).rstrip("-")
    base_attack, grapple = (each.search(asides_blanked(text)) for each in (_BASE_ATTACK, _GRAPPLE))
    return base_attack[1] if base_attack else "", grapple[1] if grapple else ""
