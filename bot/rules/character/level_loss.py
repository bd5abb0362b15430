"""Losing a level, to energy drain or to being raised from the dead."""

import re

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, HitDie, Levels
from bot.model.events.base import who
from bot.model.events.roster import LevelChanged
from bot.model.skills import Ranks
from bot.rules.character import changing, experience, progression
from bot.rules.injury.interface import fatal_loss
from bot.rules.play import Play


def lose_level(play: Play, character: Character) -> Character:
    """Takes away the latest level with all that came with it, and returns the character as they now are."""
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
    is_a_class = levels.of(taken.class_name)
    lower = progression.with_level(levels, taken.class_name, -1) if is_a_class else _one_die_less(levels)
    after = replace(
        character,
        levels=lower,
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


def _one_die_less(levels: Levels) -> Levels:
    text = re.sub(r"[0-9]+(?=d|$)", lambda found: str(int(found[0]) - 1), levels.text, count=1)
    ranks = levels.stamina_ranks * (levels.level - 1) // levels.level
    return replace(levels, text=text, level=levels.level - 1, stamina_ranks=ranks)


def _likely_last_level(character: Character) -> HitDie:
    """For a level that was not gained here: the last class and feats listed, and the highest score and skills."""
    levels, name = character.levels, character.levels.classes[-1][0]
    bonus_feats = progression.bonus_feats(levels) - progression.bonus_feats(progression.with_level(levels, name, -1))
    feats = (levels.level % progression.FEAT_EVERY == 0) + bonus_feats
    highest = sorted(character.ranks, key=lambda each: -each.halves)[: progression.skill_points(character, name)]
    best = max(character.abilities, key=lambda each: each[1] or 0, default=(None, None))[0]
    return HitDie(
        name,
        changing.usual_face(progression.hit_die(levels, name)),
        feats=character.feats[-feats:] if feats else (),
        ranks=tuple(Ranks(each.skill, min(2, each.halves)) for each in highest),
        score=best if levels.level % progression.SCORE_EVERY == 0 else None,
    )
