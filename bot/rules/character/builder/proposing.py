"""The character that comes of a draft."""

import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.core import kinds, limits, names
from bot.core.armory import table
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.stats import scores_written
from bot.parse import class_options, lists
from bot.parse.spell_lists import entries
from bot.rules.character import building, offers, roster
from bot.rules.character.builder import career, proposed_feats, proposed_gear, proposed_spells
from bot.rules.character.builder.career import Career
from bot.rules.character.builder.draft import Draft, Part
from bot.rules.magic import spell_lists
from bot.rules.play import Play
from bot.rules.stats import proficiency, weapon_lines

_UNNAMED = "This character"


class Proposal(NamedTuple):
    sheet: Character
    texts: dict[Part, str]  # Each part that the class has, as it would be typed.
    notes: list[str]


def make(play: Play, draft: Draft, owner: int | None, *, npc: bool = False) -> Character:
    proposal = of(play, draft)
    character = roster.create(play, replace(proposal.sheet, owner=owner, npc=npc))
    building.tell(play, character, proposal.notes)
    return character


def of(play: Play, draft: Draft) -> Proposal:
    """The sheet that the draft would make. The table is not changed."""
    own, path = draft.own, _career(draft)
    options = (each for each, level in path.likes.options.items() if level <= draft.level)
    ranks = (f"{skill.name} {halves / 2:g}" for skill, halves in career.ranks(path).items())
    texts = {
        Part.SCORES: own.get(Part.SCORES) or scores_written(tuple(path.scores[-1].items())),
        Part.OPTIONS: own.get(Part.OPTIONS) or ", ".join(options),
        Part.SKILLS: own.get(Part.SKILLS) or ", ".join(ranks),
        Part.GEAR: own.get(Part.GEAR) or ", ".join(proposed_gear.of(path)),
        Part.ALIGNMENT: own.get(Part.ALIGNMENT) or path.likes.alignments[0],
    }
    if Part.FEATS in own:
        texts[Part.FEATS] = own[Part.FEATS]
    else:
        weapons = _weapons(_sheet(draft, texts)[0])
        texts[Part.FEATS] = ", ".join(each.written for each in proposed_feats.of(path, weapons))
    sheet, notes = _sheet(draft, texts)
    if path.likes.spells:
        texts[Part.SPELLS] = own.get(Part.SPELLS) or ", ".join(proposed_spells.of(path, sheet))
        sheet = _having_learnt(play.aside(), sheet, texts[Part.SPELLS])
    if draft.class_name == "monk" and Part.GEAR not in own:
        sheet = replace(sheet, last_weapon=weapon_lines.UNARMED)  # Their fists, and not the sling.
    if not (texts[Part.OPTIONS] or draft.class_name == "wizard"):
        del texts[Part.OPTIONS]
    texts |= {Part.SCORES: scores_written(sheet.abilities), Part.ALIGNMENT: _aligned(sheet.alignment)}
    return Proposal(sheet, {**own, **texts}, [*_departures(path, sheet), *notes])


def _career(draft: Draft) -> Career:
    """Typed scores are taken to have been so from the start."""
    if Part.SCORES not in draft.own:
        return career.elite(draft.class_name, draft.level, draft.race)
    scores = {ability: score or 10 for ability, score in building.all_six(draft.own[Part.SCORES])}
    return Career(draft.class_name, draft.race, (scores,) * draft.level)


def _sheet(draft: Draft, texts: Mapping[Part, str]) -> tuple[Character, list[str]]:
    options = ", ".join(lists.pieces(texts[Part.OPTIONS], "options"))
    if re.search(r"[()\[\]]", options):
        raise Refusal("Give those with no brackets, and with commas between them.")
    hit_points = names.key(draft.own.get(Part.HIT_POINTS, ""))
    if hit_points and not (re.fullmatch("[0-9]{1,9}", hit_points) and 0 < int(hit_points) <= limits.HIT_POINTS):
        raise Refusal(f"Hit points are a whole number from 1 to {limits.HIT_POINTS:,}.")
    return building.sheet_of(
        building.Build(
            draft.own.get(Part.NAME, _UNNAMED),
            names.bracketed(f"{draft.class_name} {draft.level}", options),
            texts[Part.SCORES],
            draft.race,
            texts.get(Part.FEATS, ""),
            texts[Part.SKILLS],
            texts[Part.GEAR],
            int(hit_points) if hit_points else None,
            texts[Part.ALIGNMENT],
        )
    )


def _weapons(sheet: Character) -> dict[str, str]:
    """The first of each sort that they are proficient with."""
    arms = [table.arm_named(each.item) for each in reversed(sheet.items) if weapon_lines.is_a_weapon(each.item)]
    usable = (each for each in arms if each.listed and proficiency.with_weapon(sheet, each))
    return {"ranged" if each.ranged else "melee": each.counts_as for each in usable}


def _having_learnt(aside: Play, sheet: Character, text: str) -> Character:
    aside.update(characters=(sheet,))
    if wanted := entries(text):
        spell_lists.learn(aside, sheet, wanted)
    return aside.get(sheet.id)


def _aligned(letters: str) -> str:
    return " ".join(kinds.ALIGNMENT_LETTERS.get(each, "neutral") for each in letters) or "none"


def _departures(path: Career, sheet: Character) -> Iterator[str]:
    """What was typed is never refused for these, since a table may have its reasons."""
    spent = sum(-(-each.halves // career.halves_a_point(path, each.skill)) for each in sheet.ranks)
    if spent != (points := career.skill_points(path)):
        yield f"Those skills cost {spent} points, and their levels give {points}."
    if len(sheet.feats) != (feats := len(list(proposed_feats.openings(path)))):
        yield f"Feats: {len(sheet.feats)} listed, and their levels give {feats}."
    if sheet.alignment and sheet.alignment not in path.likes.alignments:
        yield f"By the rules a {path.class_name} is {names.listed(map(_aligned, path.likes.alignments), 'or')}."
    if strange := [each for each in sheet.levels.options_of("cleric") if each not in class_options.DOMAINS]:
        yield f"Kept as a name: {names.listed(strange)}. The SRD's domains are {', '.join(class_options.DOMAINS)}."
    if left := offers.left(sheet):
        yield f"Left to choose: {names.listed(left)}."
