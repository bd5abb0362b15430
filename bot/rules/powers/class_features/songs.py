"""A bard's music."""

from collections.abc import Iterator

from bot.core.value import replace
from bot.model.action import (
    Action,
    ActionKind,
    ApplyEffect,
    Check,
    Fact,
    Hurdle,
    If,
    Reach,
    SavingThrow,
    Special,
    Steps,
)
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.effect_template import ROUNDS_IN, EffectTemplate, Flag
from bot.model.events import of_kind
from bot.model.events.base import who
from bot.model.events.powers import Checked, Noted
from bot.model.skills import SKILLS
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.table import Table
from bot.model.use import Use
from bot.rules.actions import checks, rolling
from bot.rules.actions.option import Group, Option
from bot.rules.actions.run import Run
from bot.rules.lines import choosing, reading
from bot.rules.lines.context import Context
from bot.rules.play import Play
from bot.rules.powers import making
from bot.rules.stats import classes, skills

POOL = "Bardic music"
_SUNG = "still sung"  # A descriptor of the effects that last until the bard stops.
_LINGERS = 5  # Rounds, once the music stops.
_MINUTE = ROUNDS_IN["minute"]
_SKILLS = tuple(each.name for each in SKILLS.values())
_INSPIRED = f"counts as mind-affecting; [{{}}; counts as {_SUNG}] until the fight ends"
_COURAGE = "+{0} morale attack and damage; +{0} morale saves against fear; +{0} morale saves against charm"
_CHARM = "counts as enchantment, compulsion, mind-affecting"
_SUGGESTION = f"{_CHARM}; if has Fascinated: Will negates: [hinders] {{level}} hours"
# The ranks in Perform that each takes.
_RANKS = {
    "Countersong": 3, "Fascinate": 3, "Inspire courage": 3, "Inspire competence": 6, "Suggestion": 9,
    "Inspire greatness": 12, "Song of freedom": 15, "Inspire heroics": 18, "Mass suggestion": 21,
}  # fmt: skip


def options(table: Table, actor: Character, most: int | None) -> Iterator[Option]:
    for made in _songs(table, actor, actor.levels.of("bard")):
        if classes.has_feature(actor, made.name):
            counted = made if made.name == "Suggestion" else making.daily(made, actor, POOL, most)
            counted = making.altered(counted, _when_deaf) if actor.has_flag(Flag.DEAF) else counted
            silenced = f"{actor.name} is silenced, and can make no music." if actor.has_flag(Flag.SILENCED) else None
            yield making.barred(counted, silenced or _unskilled(actor, made.name))
    if any(_sung_by(actor.id, each) for each in table.characters):
        stop = Action("Stop singing", (Special("fade"),), kind=ActionKind.POWER, reach=Reach.SELF, effortless=True)
        yield making.option(stop.name, Group.FEATURE, lambda _: stop)


def _songs(table: Table, actor: Character, level: int) -> Iterator[Option]:
    courage = _INSPIRED.format(_COURAGE.format(classes.rank(actor, "Inspire courage")))
    yield making.feature("Inspire courage", courage, level)._replace(usual_targets=_hearers(table, actor))
    yield making.option("Countersong", Group.FEATURE, lambda _: _countersong())
    fascinate = f"up to {{1 + (level-1)/3}}; {_CHARM}; Will negates: Fascinated [ends on damage] {{level}} rounds"
    yield making.altered(
        making.feature("Fascinate", fascinate, level),
        lambda action: replace(action, steps=(Special("perform", steps=action.steps),)),
    )
    yield making.option("Inspire competence", Group.FEATURE, _competence, lambda: _SKILLS)
    yield _suggestion(actor, "Suggestion", f"one; {_SUGGESTION}")
    greatness = _INSPIRED.format("+2 competence attack; +1 competence Fortitude; +2 Hit Dice; 2d10 temporary hp")
    greatness = f"up to {{1 + (level-9)/3}}; {greatness}"
    yield making.feature("Inspire greatness", greatness, level)
    freedom = "one; dispels +{level max 15} of enchantment, transmutation, curse"
    yield making.feature("Song of freedom", freedom, level, "a minute of music, for someone else")
    heroics = _INSPIRED.format("+4 morale saves; +4 dodge AC")
    yield making.feature("Inspire heroics", f"up to {{1 + (level-15)/3}}; {heroics}", level)
    yield _suggestion(actor, "Mass suggestion", _SUGGESTION)


def _when_deaf(song: Action) -> Action:
    """One time in five it fails, and the use is spent."""
    return replace(song, hurdles=(Hurdle("Deafness", 21, sides=100),))


def _hearers(table: Table, actor: Character) -> tuple[int, ...]:
    """Their side, or those of it who are in the fight."""
    fighting = table.initiative_of(actor) is not None
    return tuple(
        each.id
        for each in table.characters
        if each.with_the_party == actor.with_the_party
        and each.hidden == actor.hidden
        and not (each.dead or each.away or each.waiting)
        and (not fighting or table.initiative_of(each))
    )


def _unskilled(actor: Character, song: str) -> str | None:
    """A sheet that lists no ranks, or gives Perform as a total, is trusted."""
    trusted = not actor.ranks or any(each.stat is Stat.PERFORM for each in skills.typed(actor))
    best = max((each.halves // 2 for each in actor.ranks if each.skill.stat is Stat.PERFORM), default=0)
    if trusted or best >= _RANKS[song]:
        return None
    return f"{song} needs {_RANKS[song]} ranks in Perform, and {actor.name} has {best}."


def _countersong() -> Action:
    said = "Those within 30 feet may use this result as their save against sonic or language-dependent magic."
    return Action("Countersong", (Special("perform"),), kind=ActionKind.POWER, reach=Reach.SELF, remarks=(said,))


def _competence(choice: str | None) -> Action:
    if not choice:
        raise choosing.ChoiceWanted("Inspire competence needs a choice: the skill that it helps.", _SKILLS)
    what = checks.named(choice)
    helped = (Bonus(what.stat, 2, BonusType.COMPETENCE, only=what.speciality),)
    effect = EffectTemplate(name="Inspire competence", modifiers=helped, rounds=2 * _MINUTE, unit=_MINUTE)
    inspired = If(((Fact("self", negated=True),),), (ApplyEffect(effect),))
    return replace(making.single_target(effect.name, inspired), descriptors=(Immunity.MIND_AFFECTING,))


def _suggestion(actor: Character, name: str, line: str) -> Option:
    def build(_choice: str | None) -> Action:
        level = actor.levels.of("bard")
        return reading.action(line, Context(name, level, 10 + level // 2 + making.modifier(actor, Stat.CHA, name)))

    return making.option(name, Group.FEATURE, build)


def performed(run: Run, step: Special) -> Use:
    """The bard, who is this run's target, makes their best Perform check. That is the DC of the steps that follow."""
    system, bard = run.play.system, run.target
    arts = [each.speciality for each in skills.on_the_sheet(bard) if each.stat is Stat.PERFORM] or [""]
    tried = (Check(Stat.PERFORM, speciality=each) for each in arts)
    rolling.check(run, max(tried, key=lambda each: rolling.total_for(system, bard, each).value))
    die = of_kind(Checked, run.play.events)[-1].die
    assert die
    dc = max(1, die.total)
    return run.use.with_steps(tuple(replace(s, dc=dc) if isinstance(s, SavingThrow) else s for s in step.steps))


def stop(run: Run, _step: Special) -> Steps:
    _fade(run.play, run.target.id)
    run.target = run.play.get(run.target.id)
    return ()


def fade_where_silent(play: Play) -> None:
    """A bard who falls or leaves has stopped singing."""
    singers = {e.caster for each in play.table.characters for e in each.effects if _SUNG in e.descriptors}
    for singer in sorted(each for each in singers if each is not None):
        bard = play.table.character(singer)
        if bard is None or bard.dead or not play.system.is_conscious(bard):
            _fade(play, singer)


def _fade(play: Play, singer: int) -> None:
    for character in play.table.characters:
        for effect in _sung_by(singer, character):
            rest = tuple(each for each in effect.descriptors if each != _SUNG)
            fading = play.timed(replace(effect, descriptors=rest, rounds=_LINGERS, until=None))
            play.put(play.get(character.id).with_effect(effect, fading))
            play.emit(Noted(who(character), f"{effect.name} lasts {_LINGERS} more rounds"))


def _sung_by(singer: int, character: Character) -> list[Effect]:
    return [each for each in character.effects if each.caster == singer and _SUNG in each.descriptors]
