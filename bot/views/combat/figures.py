"""A character's numbers in a few lines, for a GM's eyes."""

from collections.abc import Sequence

from bot.core import names
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Immunity, clauses
from bot.model.settings import Settings
from bot.model.stats import SAVES
from bot.rules.damage import protections
from bot.rules.injury import systems
from bot.rules.stats import totals
from bot.rules.stats.figures import is_known
from bot.views.combat import fight
from bot.views.combat.effects import in_a_line
from bot.views.injury import status
from bot.views.text import clipped, plain, since, whole
from bot.views.visibility import Seen
from bot.views.visibility.scene import Place

_MOST_DEFENCES = 110
# What a type is immune to would crowd out what stops damage. The sheet has it all.
_MINOR_IMMUNITIES = set(Immunity) - {Immunity.WEAPONS, Immunity.MAGIC, Immunity.CRITICAL_HITS}


def described(settings: Settings, characters: Sequence[tuple[Seen, Place | None]]) -> list[str]:
    """A paragraph each. Those of one kind differ only in their wounds, so only the first has their figures."""
    lines, told = [], set()
    for character, place in characters:
        figures = _figures(settings, character)
        kind = (names.stem(character.name), *figures)
        heading = fight.standing(character, place, bolded=True)
        lines.append("\n".join([heading, *(() if kind in told else figures), *_passing(character)]))
        told.add(kind)
    return lines


def _figures(settings: Settings, character: Seen) -> list[str]:
    sheet, system = character.sheet, systems.system_for(settings)
    if sheet is None or character.dead:
        return []
    saves = (
        f"{name[0]} {system.stat(sheet, stat).value:+}" if is_known(sheet, stat) else f"{name[0]} ?"
        for stat, name in SAVES.items()
    )
    return list(filter(None, (f"AC {_armor_class(sheet)} · {' '.join(map(whole, saves))}", _defences(sheet))))


def _armor_class(sheet: Character) -> str:
    ac = totals.armor_class(sheet)
    figures = (ac.normal, ac.touch, ac.flat_footed) if ac else (None,)
    return "/".join("?" if each is None else str(each) for each in figures)


def _defences(sheet: Character) -> str:
    held = protections.of(sheet)
    immune = tuple(each for each in held.immune if each not in _MINOR_IMMUNITIES)
    return clipped(plain("; ".join(clauses(replace(held, immune=immune)))), _MOST_DEFENCES)


def _passing(character: Seen) -> list[str]:
    due = [f"⏳ {status.named_check(check)}, since {since(character.stamp)}" for check in character.status.due[:1]]
    effects = [in_a_line(character.each_effect())] * character.has_effects
    return [] if character.dead else due + effects
