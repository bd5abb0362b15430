"""Gaining a level."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, HitDie, Levels
from bot.model.events.base import who
from bot.model.events.roster import LevelChanged
from bot.model.stats import Stat
from bot.parse.levels import levels as read_levels
from bot.rules.character import building, changing, experience, new_spells, progression
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting


def advance(play: Play, character: Character, class_text: str, face: int | None = None) -> None:
    refuse_if_dead(character)
    refuse_if_waiting([character])
    _refuse_unless_ready(character)
    gained = _one_level_of(character.levels, class_text)
    [(name, _)] = gained.classes
    levels = progression.with_options(character.levels, name, gained.options_of(name))
    unlisted = {each.name: each for each in (*gained.unlisted, *levels.unlisted)}
    levels = progression.with_level(replace(levels, unlisted=tuple(unlisted.values())), name, 1)
    die = progression.hit_die(levels, name)
    if face is not None and face > die:
        raise Refusal(f"A {name}'s hit die is a d{die}, so hp is at most {die}. Give its face: I add Constitution.")
    if face is not None and not (character.npc or play.settings.entered_dice):
        raise Refusal("This table does not take entered dice. Leave out hp and the bot rolls.")
    rolls = character.max_hp is not None
    face = face or (play.roll(die) if rolls else changing.usual_face(die))
    taken = HitDie(
        name,
        face,
        skill_points=progression.skill_points(character, name),
        feats_left=int(levels.level % progression.FEAT_EVERY == 0),
        bonus_feats_left=progression.bonus_feats(levels) - progression.bonus_feats(character.levels),
        scores_left=int(levels.level % progression.SCORE_EVERY == 0 and any(score for _, score in character.abilities)),
    )
    after = changing.moved(character, replace(character, levels=levels, hit_dice=(*character.hit_dice, taken)))
    after = changing.with_more_hit_points(after, changing.from_a_die(character, face))
    after = play.put(changing.conformed(play, character, after))
    changes = tuple(changing.differences(character, after))
    play.emit(LevelChanged(who(after), levels.level, levels=levels.text, die=die * rolls, face=face, changes=changes))
    notes = list(new_spells.after_a_level(character, after, play.table.spells))
    if rolls and Stat.CON not in dict(character.abilities):
        notes.append("Con is unknown, so the hit points have none in them. Correct max_hp with /character edit.")
    if not taken.skill_points:
        notes.append("I cannot count the skill points. Set the ranks with /character edit.")
    building.tell(play, after, notes)


def _refuse_unless_ready(character: Character) -> None:
    levels = character.levels
    if not levels.stamina_ranks:
        raise Refusal(
            f"I do not know {character.name}'s classes so far. Set levels with /character edit, like fighter 5."
        )
    if levels.level >= limits.LEVEL or len(levels.classes) >= 30:
        raise Refusal(f"Levels run to {limits.LEVEL}, in at most 30 classes.")
    if character.xp is not None and character.xp < (needed := experience.needed_for(levels.level + 1)):
        raise Refusal(
            f"Level {levels.level + 1} needs {needed:,} XP, and {character.name} has {character.xp:,}. "
            "A GM gives more with /xp."
        )


def _one_level_of(held: Levels, text: str) -> Levels:
    """A class by its name, with anything in brackets. The number of the level to come may follow it."""
    found = re.fullmatch(r"([^0-9(]+?) ?([0-9]{1,3})? ?(\(.*)?", names.key(text[:200]))
    if found is None:
        raise Refusal("Name one class, like fighter.")
    name, number, bracket = found[1], found[2], found[3] or ""
    theirs = next((each for each in held.unlisted if each.name == name), None)
    gained = Levels(classes=((name, 1),)) if theirs else read_levels(f"{name} 1 {bracket}")
    if len(gained.classes) != 1 or gained.level != 1:
        raise Refusal("Name one class, like fighter.")
    if number and int(number) != (coming := held.of(gained.classes[0][0]) + 1):
        raise Refusal(f"This adds one level, which would be {gained.classes[0][0]} {coming}. Name just the class.")
    return gained
