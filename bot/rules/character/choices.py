"""What a new level leaves to choose: skill points, feats, a score, and a class's options."""

from collections.abc import Mapping, Sequence

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character, Feat, HitDie
from bot.model.events.base import who
from bot.model.events.roster import Learnt
from bot.model.skills import Ranks, Skill
from bot.model.stats import Stat
from bot.rules.character import building, changing, offers, progression
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.stats import feats, totals


def raise_score(play: Play, character: Character, ability: Stat) -> None:
    taken, score = _open(character, "scores_left", "score to raise"), dict(character.abilities).get(ability)
    if not score or score >= limits.SCORE:
        raise Refusal(f"{character.name} has no {ability.capitalize()} that can be raised.")
    after = replace(character, abilities=tuple((each, n and n + (each is ability)) for each, n in character.abilities))
    # Intelligence counts for the skill points of the level that raises it.
    more = progression.skill_points(after, taken.class_name) - progression.skill_points(character, taken.class_name)
    raised = replace(taken, scores_left=taken.scores_left - 1, score=ability, skill_points=taken.skill_points + more)
    after = _with(after, taken, raised)
    _settle(play, character, after, f"{ability.capitalize()} rises to {score + 1}")


def take_feat(play: Play, character: Character, chosen: Sequence[Feat], *, bonus: bool) -> None:
    taken = _open(character, "bonus_feats_left" if bonus else "feats_left", "feat to choose")
    if len(chosen) != 1 or len(character.feats) >= limits.FEATS:
        raise Refusal(f"Name one feat. A sheet holds at most {limits.FEATS}.")
    [feat] = chosen
    if feat.name not in feats.REPEATABLE and feats.has_feat(character, feat.name, feat.choice):
        raise Refusal(f"{character.name} has {feat.written} already. Choose another.")
    left = replace(taken, feats_left=taken.feats_left - (not bonus), bonus_feats_left=taken.bonus_feats_left - bonus)
    after = _with(replace(character, feats=(*character.feats, feat)), taken, replace(left, feats=(*taken.feats, feat)))
    _settle(play, character, after, f"takes {feat.written}")
    building.tell(play, after, building.only_names(chosen))


def spend_points(play: Play, character: Character, points: Mapping[Skill, int]) -> None:
    """A point buys a rank in a skill of that level's class, and half a rank in any other."""
    taken, spent = _open(character, "skill_points", "skill points to spend"), sum(points.values())
    if not 1 <= spent <= taken.skill_points:
        raise Refusal(f"That is {spent} points, and {character.name} has {taken.skill_points} to spend.")
    bought = {skill: count * offers.halves_a_point(taken, skill) for skill, count in points.items() if count}
    ranks = _added(character.ranks, bought)
    if over := [r.skill.name for r in ranks if r.skill in bought and r.halves > offers.most_halves(character, r.skill)]:
        raise Refusal(f"That is more ranks in {names.listed(over)} than {character.name}'s level allows.")
    if len(ranks) > limits.SKILLS:
        raise Refusal(f"A sheet holds at most {limits.SKILLS} skills.")
    left = replace(taken, skill_points=taken.skill_points - spent, ranks=_added(taken.ranks, bought))
    after = _with(replace(character, ranks=ranks), taken, left)
    now = (
        f"{r.skill.name} {totals.of_skill(after, r.skill):+} (ranks {r.written})" for r in ranks if r.skill in bought
    )
    _settle(play, character, after, names.listed(now))


def take_options(play: Play, character: Character, chosen: Sequence[str]) -> None:
    fitting = (each for each in offers.class_options(character) if set(chosen) <= set(each.among))
    if (offer := next(fitting, None)) is None or not 1 <= len(chosen) <= offer.wanted:
        raise Refusal(f"{character.name} has that choice no longer. /character show has what is left.")
    levels = progression.with_options(character.levels, offer.class_name, tuple(chosen))
    _settle(play, character, replace(character, levels=levels), f"{offer.what} {names.listed(chosen)}")


def _open(character: Character, field: str, what: str) -> HitDie:
    if (taken := offers.earliest_with(character, field)) is None:
        raise Refusal(f"{character.name} has no {what}. /character edit changes a sheet at any time.")
    return taken


def _with(character: Character, was: HitDie, now: HitDie) -> Character:
    index = character.hit_dice.index(was)
    return replace(character, hit_dice=(*character.hit_dice[:index], now, *character.hit_dice[index + 1 :]))


def _added(ranks: Sequence[Ranks], bought: Mapping[Skill, int]) -> tuple[Ranks, ...]:
    held = {each.skill: each.halves for each in ranks}
    return tuple(Ranks(skill, held.get(skill, 0) + bought.get(skill, 0)) for skill in sorted({*held, *bought}))


def _settle(play: Play, before: Character, after: Character, what: str) -> None:
    refuse_if_waiting([before])
    after = play.put(changing.conformed(play, before, changing.moved(before, after)))
    play.emit(Learnt(who(after), what[:300], tuple(changing.differences(before, after))))
