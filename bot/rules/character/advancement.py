"""Gaining and losing a level."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import RANKS_PER_HIT_DIE, Character, HitDie, Levels
from bot.model.events.base import who
from bot.model.events.roster import LevelChanged
from bot.model.skills import Ranks
from bot.model.stats import Stat
from bot.parse.levels import levels as read_levels
from bot.rules.character import building, changing, experience, new_spells
from bot.rules.injury.interface import fatal_loss
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.stats import abilities, classes

FEAT_EVERY, SCORE_EVERY = 3, 4


def advance(play: Play, character: Character, class_text: str, face: int | None = None) -> None:
    refuse_if_dead(character)
    refuse_if_waiting([character])
    _refuse_unless_ready(character)
    gained = _one_level_of(character.levels, class_text)
    [(name, _)] = gained.classes
    levels = with_options(character.levels, name, gained.options_of(name))
    unlisted = {each.name: each for each in (*gained.unlisted, *levels.unlisted)}
    levels = _with_level(replace(levels, unlisted=tuple(unlisted.values())), name, 1)
    die = _hit_die(levels, name)
    if face is not None and face > die:
        raise Refusal(f"A {name}'s hit die is a d{die}, so hp is at most {die}. Give its face: I add Constitution.")
    if face is not None and not (character.npc or play.settings.entered_dice):
        raise Refusal("This table does not take entered dice. Leave out hp and the bot rolls.")
    rolls = character.max_hp is not None
    face = face or (play.roll(die) if rolls else changing.usual_face(die))
    taken = HitDie(
        name,
        face,
        skill_points=skill_points(character, name),
        feats_left=int(levels.level % FEAT_EVERY == 0),
        bonus_feats_left=bonus_feats(levels) - bonus_feats(character.levels),
        scores_left=int(levels.level % SCORE_EVERY == 0 and any(score for _, score in character.abilities)),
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


def lose_level(play: Play, character: Character) -> Character:
    """The latest, with all that came with it. Gives them as they are now on the table."""
    levels = character.levels
    if levels.level == 1:
        raise Refusal(f"{character.name} has no level to lose.")
    if character.hit_dice:
        taken = character.hit_dice[-1]
    elif levels.classes:
        taken = _likely_last_level(character)
    else:
        die = re.search(r"d([0-9]+)", levels.text)
        taken = HitDie("hit die", changing.usual_face(int(die[1]) if die else changing.UNKNOWN_HIT_DIE))
    lost = {each.skill: each.halves for each in taken.ranks}
    kept = list(character.feats)
    for feat in (each for each in taken.feats if each in kept):
        kept.remove(feat)
    after = replace(
        character,
        levels=_with_level(levels, taken.class_name, -1) if levels.of(taken.class_name) else _one_die_less(levels),
        hit_dice=character.hit_dice[:-1],
        feats=tuple(kept),
        ranks=tuple(Ranks(r.skill, left) for r in character.ranks if (left := r.halves - lost.get(r.skill, 0)) > 0),
        abilities=tuple((each, score and max(1, score - (each is taken.score))) for each, score in character.abilities),
    )
    after = changing.with_more_hit_points(changing.moved(character, after), -changing.from_a_die(after, taken.face))
    if after.xp is not None:
        after = replace(after, xp=(experience.needed_for(levels.level) + experience.needed_for(levels.level - 1)) // 2)
    changes = changing.differences(character, after)
    gone = [*(each.written for each in taken.feats), *(f"{r.written} in {r.skill.name}" for r in taken.ranks)]
    if taken.score:
        gone.append(f"1 {taken.score.capitalize()}")
    if gone:
        changes.append(f"Loses {names.listed(gone)}"[:300])
    if after.xp is not None:
        changes.append(f"Experience {character.xp:,} → {after.xp:,}")
    play.emit(LevelChanged(who(after), after.levels.level, True, after.levels.text, changes=tuple(changes)))
    after = play.put(changing.conformed(play, character, after))
    if not after.dead and fatal_loss(after):  # Their other negative levels are now as many as their levels.
        after = play.put(play.system.rebalance(after, after))
        play.bury(after)
    return after


def with_options(levels: Levels, name: str, options: tuple[str, ...]) -> Levels:
    held = tuple(dict.fromkeys((*levels.options, *((name, each) for each in options))))[:30]
    levels = replace(levels, options=held)
    return _rewritten(levels, name) if options and levels.of(name) else levels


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


def _hit_die(levels: Levels, name: str) -> int:
    figures = classes.figures_of(levels, name)
    return figures.hit_die if figures else changing.UNKNOWN_HIT_DIE


def _with_level(levels: Levels, name: str, change: int) -> Levels:
    held = classes.held(levels) | {name: levels.of(name) + change}
    changed = replace(
        levels,
        level=levels.level + change,
        stamina_ranks=max(0, levels.stamina_ranks + change * RANKS_PER_HIT_DIE[_hit_die(levels, name)]),
        classes=tuple((each, level) for each, level in held.items() if level),
        options=tuple(each for each in levels.options if held.get(each[0])),
    )
    return _rewritten(changed, name)


def _rewritten(levels: Levels, name: str) -> Levels:
    """With that class's part of the text brought up to date."""
    options = ", ".join(each.title() if name == "cleric" else each for each in levels.options_of(name))
    part = names.bracketed(f"{name} {levels.of(name)}", options) if levels.of(name) else ""
    parts = [part if re.match(rf"{re.escape(name)} [0-9]", each) else each for each in levels.text.split(" / ")]
    return replace(levels, text=" / ".join(filter(None, dict.fromkeys((*parts, part))))[:100])


def _one_die_less(levels: Levels) -> Levels:
    text = re.sub(r"[0-9]+(?=d|$)", lambda found: str(int(found[0]) - 1), levels.text, count=1)
    ranks = levels.stamina_ranks * (levels.level - 1) // levels.level
    return replace(levels, text=text, level=levels.level - 1, stamina_ranks=ranks)


def bonus_feats(levels: Levels) -> int:
    return sum(each.rank for each in classes.gained(levels) if each.name == "Bonus feat")


def skill_points(character: Character, name: str) -> int:
    """0 where they cannot be counted. What is worn adds none."""
    intelligence = dict(character.abilities).get(Stat.INT)
    return 0 if intelligence is None else points_a_level(name, character.race, intelligence)


def points_a_level(class_name: str, race: str, intelligence: int) -> int:
    base = classes.listed().get(class_name, {}).get("skill_points")
    return max(1, int(base) + abilities.modifier(intelligence)) + (race == "human") if base else 0


def _likely_last_level(character: Character) -> HitDie:
    """For a level that was not gained here: the last class and feats listed, and the highest score and skills."""
    levels, name = character.levels, character.levels.classes[-1][0]
    feats = (levels.level % FEAT_EVERY == 0) + bonus_feats(levels) - bonus_feats(_with_level(levels, name, -1))
    highest = sorted(character.ranks, key=lambda each: -each.halves)[: skill_points(character, name)]
    best = max(character.abilities, key=lambda each: each[1] or 0, default=(None, None))[0]
    return HitDie(
        name,
        changing.usual_face(_hit_die(levels, name)),
        feats=character.feats[-feats:] if feats else (),
        ranks=tuple(Ranks(each.skill, min(2, each.halves)) for each in highest),
        score=best if levels.level % SCORE_EVERY == 0 else None,
    )
