"""A character who is not made yet: what was chosen, and what is proposed for the rest."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum

from bot.core import names
from bot.core.refusal import Refusal
from bot.parse import levels
from bot.rules.stats import races
from bot.srd import proposals

HIGHEST_LEVEL = 20


class Part(StrEnum):
    NAME = "Name"
    SCORES = "Scores"
    OPTIONS = "Options"
    SKILLS = "Skills"
    FEATS = "Feats"
    GEAR = "Gear"
    SPELLS = "Spells"
    ALIGNMENT = "Alignment"
    HIT_POINTS = "Hit points"


@dataclass(frozen=True)
class Draft:
    class_name: str = ""
    level: int = 1
    race: str = "human"
    own: Mapping[Part, str] = field(default_factory=dict)  # What was typed. The rest is proposed.

    def with_own(self, typed: Mapping[Part, str]) -> "Draft":
        """An empty text goes back to the proposal."""
        texts = {part: _in_one_line(part, text) for part, text in {**self.own, **typed}.items()}
        return replace(self, own={part: text for part, text in texts.items() if text})

    def with_class(self, class_name: str) -> "Draft":
        """One class's spells and options mean nothing to another."""
        gone = dict.fromkeys((Part.SPELLS, Part.OPTIONS), "") if class_name != self.class_name else {}
        return replace(self, class_name=class_name).with_own(gone)


def _in_one_line(part: Part, text: str) -> str:
    lines = filter(None, (names.tidy(each).removesuffix(",") for each in text.splitlines()))
    return names.tidy(text) if part is Part.NAME else ", ".join(lines)


def begun(levels_text: str | None, race: str | None) -> Draft:
    """From the options of /character build. Levels may be only a class, or only a number."""
    draft = Draft(race=races.named(race or "human") or "human")
    if levels_text is None:
        return draft
    only_a_class = levels.class_named(levels_text)
    read = levels.levels(f"{levels_text} 1" if only_a_class else levels_text)
    [(class_name, level), *others] = read.classes or [("", read.level)]
    if others or level != read.level or level > HIGHEST_LEVEL or class_name not in ("", *proposals.listed().classes):
        raise Refusal(
            f"I propose characters of one base class, up to level {HIGHEST_LEVEL}. Build the first class and add the "
            "rest with /character level, or give name, levels and abilities together."
        )
    options = ", ".join(read.options_of(class_name))
    return replace(draft, class_name=class_name, level=level).with_own({Part.OPTIONS: options})
