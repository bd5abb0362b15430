"""The pages behind a sheet: skills, feats and gear."""

from collections.abc import Callable
from enum import StrEnum

from bot.core.names import listed
from bot.model.character import Character
from bot.model.settings import Settings
from bot.model.skills import SKILLS, WITH_SPECIALITIES, Skill
from bot.rules.injury import systems
from bot.rules.stats import classes, feats, skills, worn
from bot.views.amounts import label
from bot.views.character import choosing, levelling, parts
from bot.views.components import Button, Id
from bot.views.magic import spell_list
from bot.views.reply import Reply, notice
from bot.views.text import bold, dotted, fitted, plain, whole

_ROOM = 3_800
_COUNTED = {"Sneak attack": " {}d6", "Trap sense": " +{}", "Inspire courage": " +{}", "Damage reduction": " {}/—"}


class SheetPart(StrEnum):
    SKILLS = "Skills"
    FEATS = "Feats"
    GEAR = "Gear"
    CHOICES = "Choose"


class Open(Id, frozen=True, tag="pages"):
    character: int
    part: SheetPart


def buttons(character: Character) -> list[Button]:
    has = {
        SheetPart.SKILLS: character.abilities or skills.on_the_sheet(character),
        SheetPart.FEATS: character.feats or classes.gained(character.levels),
        SheetPart.GEAR: character.items,
        SheetPart.CHOICES: choosing.left_to_choose(character),
    }
    found = [Button(part.value, Open(character.id, part)) for part, wanted in has.items() if wanted]
    return levelling.buttons(character) + found + spell_list.buttons(character)


def page(settings: Settings, character: Character, part: SheetPart) -> Reply:
    if part is SheetPart.CHOICES:
        nothing = "Nothing is left to choose." * (not choosing.left_to_choose(character))
        return choosing.offer(notice(f"{plain(character.name)}'s choices", nothing, private=True), character)
    lines = _LINES[part](settings, character) or ["None."]
    reply = notice(f"{plain(character.name)}'s {part.lower()}", fitted(lines, _ROOM), private=True)
    reply.menus = parts.of_skills(character, _usable(character)) if part is SheetPart.SKILLS else []
    return reply


def _usable(character: Character) -> list[Skill]:
    """Their own first."""
    own, others = skills.on_the_sheet(character), (Skill(each) for each in SKILLS if each not in WITH_SPECIALITIES)
    return own + [s for s in others if s not in own and skills.is_known(character, s) and skills.may_try(character, s)]


def _skills(settings: Settings, character: Character) -> list[str]:
    system, own = systems.system_for(settings), skills.on_the_sheet(character)
    totals = {
        each: system.stat(character, each.stat, speciality=each.speciality).value
        for each in _usable(character)
        if skills.is_known(character, each)
    }
    ranks = {each.skill: f" (ranks {each.written})" for each in character.ranks}
    lines = [f"{plain(each.name)} **{total:+}**{ranks.get(each, '')}" for each, total in totals.items() if each in own]
    if untrained := [whole(f"{each.name} {total:+}") for each, total in totals.items() if each not in own]:
        lines += ["**With no ranks**", dotted(untrained)]
    return lines


def _feats(_settings: Settings, character: Character) -> list[str]:
    lines = [plain(each.written) + " *(only a name)*" * (not feats.is_applied(each)) for each in character.feats]
    usable = classes.features(character)
    for name in classes.held(character.levels):
        features = [
            each.name
            + _COUNTED.get(each.name, "").format(each.rank)
            + " *(not in this armor)*" * (each not in usable and each.needs != "raging")
            for each in classes.gained(character.levels)
            if each.class_name == name and each.name != "Bonus feat"
        ]
        lines += [f"{bold(name.capitalize())}: {', '.join(features)}"] * bool(features)
    if enemies := classes.favored_enemies(character.levels):
        lines.append(f"**Favored enemies**: {plain(listed(f'{name} +{bonus}' for name, bonus in enemies.items()))}")
    return lines


def _gear(_settings: Settings, character: Character) -> list[str]:
    lines, outfit = [], worn.outfit(character)
    for heading, equipped in (("**Worn and wielded**", True), ("**Carried**", False)):
        if items := [label(each.label) for each in character.items if each.equipped is equipped]:
            lines += [heading, *items]
        if equipped and outfit.pieces:
            limit = [] if outfit.max_dex is None else [f"max Dex {outfit.max_dex:+}"]
            costs = [f"Check penalty {outfit.check_penalty}", *limit, f"spell failure {worn.spell_failure(character)}%"]
            lines.append(f"*{dotted(costs)}*")
    return lines


_LINES: dict[SheetPart, Callable[[Settings, Character], list[str]]] = {
    SheetPart.SKILLS: _skills,
    SheetPart.FEATS: _feats,
    SheetPart.GEAR: _gear,
}
