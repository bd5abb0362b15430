"""A whole character from class, race, scores, feats, skills and gear."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from bot.core import limits, names
from bot.core.armory import table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, Feat
from bot.model.events.base import who
from bot.model.events.roster import Assumed
from bot.model.stats import ABILITIES, Scores
from bot.parse import figures, skills
from bot.parse.levels import levels as read_levels
from bot.rules.character import changing, gear, offers, roster, sheet_options
from bot.rules.play import Play
from bot.rules.stats import classes, feats, proficiency, races, weapon_lines

_MOST_NOTES = 12
_LAST_ORDINARY_LEVEL = 20
_read_gear = lru_cache(maxsize=32)(gear.read)  # The builder reads the same list at every press.


@dataclass(frozen=True)
class Build:
    """As the options of /character build were typed."""

    name: str
    levels: str
    abilities: str
    race: str | None = None
    feats: str = ""
    skills: str = ""
    gear: str = ""
    max_hp: int | None = None
    alignment: str | None = None


def build(play: Play, wanted: Build, owner: int | None, *, npc: bool = False) -> Character:
    sheet, notes = sheet_of(wanted)
    character = roster.create(play, replace(sheet, owner=owner, npc=npc))
    assumed = []
    if wanted.max_hp is None:
        assumed.append("With no max_hp: the first die in full, then half of each plus one.")
    if wanted.race is None:
        assumed.append("With no race, they are human.")
    tell(play, character, (*assumed, *notes))
    return character


def tell(play: Play, character: Character, notes: Iterable[str]) -> None:
    said = [each[:300] for each in notes]
    if len(said) > _MOST_NOTES:
        said[_MOST_NOTES:] = [f"And {len(said) - _MOST_NOTES} more like these."]
    if said:
        play.emit(Assumed(who(character), tuple(said)))


def sheet_of(wanted: Build) -> tuple[Character, list[str]]:
    """The sheet, and notes for its card: cautions, and whatever was kept as only a name."""
    levels, scores = read_levels(wanted.levels), all_six(wanted.abilities)
    sheet_options.refuse_unless_classes(levels)
    items, of_gear = _read_gear(wanted.gear)
    sheet = Character(
        id=0,
        name=wanted.name,
        built=True,
        levels=levels,
        abilities=scores,
        race=races.named(wanted.race or "human"),
        alignment=figures.alignment(wanted.alignment) if wanted.alignment else "",
        feats=feats.read(wanted.feats),
        items=items,
    )
    sheet = sheet_options.edited(sheet, skills=skills.entries(wanted.skills))
    sheet = replace(sheet, max_hp=wanted.max_hp or min(limits.HIT_POINTS, changing.usual_hit_points(sheet)))
    return sheet, [*only_names(sheet.feats), *of_gear, *_cautions(sheet)]


def all_six(text: str) -> Scores:
    scores = figures.abilities(text)
    if missing := [each.capitalize() for each in ABILITIES if each not in dict(scores)]:
        raise Refusal(f"A build needs all six scores, and that leaves out {names.listed(missing)}.")
    return scores


def only_names(taken: Iterable[Feat]) -> list[str]:
    idle = [each for each in dict.fromkeys(taken) if not feats.is_applied(each)]
    groups = {
        "Kept as a name, and changes no figure": [each.written for each in idle if each.name in feats.listed()],
        "Not in the SRD, so kept as a name": [each.written for each in idle if each.name not in feats.listed()],
    }
    return [f"{heading}: {names.listed(group)}." for heading, group in groups.items() if group]


def _cautions(sheet: Character) -> Iterator[str]:
    attacks = (weapon.routine[0] for weapon in weapon_lines.of(sheet))
    unfamiliar = [
        each.name
        for each in attacks
        if not proficiency.with_weapon(sheet, table.arm_named(each.name), two_handed=each.two_handed)
    ]
    if unfamiliar:
        lines_have = "its line has" if len(unfamiliar) == 1 else "each line has"
        yield f"Not proficient with {names.listed(unfamiliar)}: {lines_have} −4 in it."
    if partial := [name for name in classes.held(sheet.levels) if not classes.is_complete(name)]:
        yield f"Of {names.listed(partial)}, the table applies any feature that the Feats page does not list."
    if sheet.levels.level > _LAST_ORDINARY_LEVEL:
        yield "Past level 20 I carry on each class's own base attack and saves, which the epic rules do not."
    for piece in proficiency.unfamiliar_armor(sheet):
        yield f"Not proficient with {piece.name}: its check penalty counts on attacks too."
    if high := [each.skill.name for each in sheet.ranks if each.halves > 2 * offers.most_ranks(sheet.levels.level)]:
        yield f"{names.listed(high)}: more ranks than their level allows. A total has a sign, like Spot +7."
    if sheet.levels.of("ranger") and (enemies := classes.favored_enemies(sheet.levels)):
        yield f"Favored enemies: {', '.join(f'{name} +{bonus}' for name, bonus in enemies.items())}."
