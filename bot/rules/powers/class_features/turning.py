"""Turning and rebuking: one check and one roll of damage, spent on the targets in the order named."""

from collections.abc import Iterator

from bot.core import dice, limits
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, Check, Fact, If, Note, Reach, RemoveEffect, Special, Steps
from bot.model.character import Character
from bot.model.effect_template import REBUKING, TURNING, EffectTemplate
from bot.model.events.base import who
from bot.model.events.powers import Checked, Noted
from bot.model.skills import Skill
from bot.model.stats import Bonus, Stat
from bot.model.table import Table
from bot.model.use import Use
from bot.rules.actions import harm, rolling
from bot.rules.actions.option import Group, Option
from bot.rules.actions.run import Run, rolled
from bot.rules.damage import protections
from bot.rules.powers import making
from bot.rules.stats import abilities, creature, feats, skills, worn
from bot.rules.stats.side import Side

POOL = "Turn undead"
_UNDEAD = "undead"
_TURN, _REBUKE, _DESTROY, _BOLSTER, _DISPEL = "turn", "rebuke", "destroy", "bolster", "dispel"
_TURNED = "turned"
_BY_A_CHECK_OF = "by a check of "  # Among the descriptors of Turned, before the result that a dispelling must match.
_BOLSTERED, _BOLSTERED_ROUNDS = "Bolstered", 10
_OPPOSITES = {"air": "earth", "earth": "air", "fire": "water", "water": "fire"}
_SYNERGY_RANKS = 5
_ALREADY = {_TURNED, "rebuked", "commanded"}


def options(table: Table, actor: Character, uses: dict[str, int | None]) -> Iterator[Option]:
    """A cleric who is neither good nor evil has chosen one way, and is trusted to keep to it."""
    levels, improved = actor.levels, feats.has_feat(actor, "Improved Turning")
    cleric, domains = levels.of("cleric"), levels.options_of("cleric")
    holy, unholy = max(0, levels.of("paladin") - 3), max(0, levels.of("blackguard") - 2)
    level = cleric + holy + unholy + improved + 4 * worn.wears(actor, "Phylactery of undead turning")
    evil = "E" in actor.alignment or bool(unholy)
    if not evil:
        yield from against_undead(table, actor, level, uses[POOL], rebukes=False)
    if evil or not (holy or "G" in actor.alignment):
        yield from against_undead(table, actor, level, uses[POOL], rebukes=True)
    if "sun" in domains:
        greater = making.daily(_option("Greater turning", _DESTROY, _UNDEAD, level), actor, "Greater turning", 1)
        yield making.daily(greater, actor, POOL, uses[POOL])
    for domain in (each for each in domains if each in _OPPOSITES or each == "plant"):
        ways = [(_TURN, _OPPOSITES[domain])] if domain in _OPPOSITES else []
        for way, kind in (*ways, (_REBUKE, domain)):
            made = _option(f"{way.capitalize()} {kind} creatures", way, kind, cleric + improved)
            yield making.daily(made, actor, f"{domain.capitalize()} domain", uses[POOL])


def against_undead(table: Table, actor: Character, level: int, a_day: int | None, *, rebukes: bool) -> Iterator[Option]:
    """What positive energy can do to them, or else negative."""
    if not rebukes:
        yield making.daily(_option("Turn undead", _TURN, _UNDEAD, level), actor, POOL, a_day)
        return
    yield making.daily(_option("Rebuke undead", _REBUKE, _UNDEAD, level), actor, POOL, a_day)
    yield making.daily(_option("Bolster undead", _BOLSTER, _UNDEAD, level), actor, POOL, a_day)
    dispel = making.daily(_option("Dispel turning", _DISPEL, _UNDEAD, level), actor, POOL, a_day)
    anyone_turned = any(_turned_by(each) is not None for each in table.characters if actor.npc or not each.hidden)
    yield making.barred(dispel, None if anyone_turned else "No undead are turned just now.")


def _option(name: str, way: str, kind: str, level: int) -> Option:
    step = Special("turn", level, f"{way} {kind}")
    action = Action(name, (step,), kind=ActionKind.POWER, reach=Reach.AREA)
    return making.option(name, Group.FEATURE, lambda _: action)


def settled(run: Run, step: Special) -> Use:
    """The cleric, who is this run's target, rolls the check and the damage. The use then knows whom they reach."""
    play, use, actor = run.play, run.use, run.target
    learned = step.word.endswith(_UNDEAD) and skills.ranks(actor, Skill(Stat.KNOWLEDGE_RELIGION)) >= _SYNERGY_RANKS
    check = Check(Stat.CHA_CHECK, extra=(Bonus(Stat.CHA_CHECK, 2 * learned, source="Knowledge (religion) synergy"),))
    if step.word in (f"{_TURN} {_UNDEAD}", f"{_DESTROY} {_UNDEAD}"):
        check = replace(check, speciality=TURNING)
    elif step.word.endswith(_UNDEAD):
        check = replace(check, speciality=REBUKING)
    die = rolling.die_of(run, Side(actor, check.stat, rolling.total_for(play.system, actor, check)))
    rolling.tell(run, Checked(who=who(actor), stat=check.stat, die=die))
    most = step.figure + max(-4, min(4, (die.total - 10) // 3))
    if bolsters(step):
        return _bolstering(run, most)
    bonus = step.figure + (abilities.modifier_of(actor, Stat.CHA) or 0)
    damage = (dice.Term(dice.Dice(2, 6, 2)), dice.Term(abs(bonus), -1 if bonus < 0 else 1))
    left, reached = max(0, rolled(play, damage, secret=use.secret).total), []
    dispels = step.word.startswith(_DISPEL)
    if not use.secret:
        each_of = f", of up to {max(0, most)} HD each" * (not dispels)
        play.emit(Noted(who(actor), f"reaches {left} HD in all{each_of}"))
    for target in (play.get(each) for each in use.targets):
        size, to_match = _against_turning(target), _turned_by(target)
        if dispels:
            within_reach = to_match is not None and die.total >= to_match
        else:
            within_reach = size <= most and all(_ALREADY.isdisjoint(each.descriptors) for each in target.effects)
        if within_reach and size <= left and not target.dead and harm.may_harm(step, target):
            left -= size
            reached.append(target.id)
    unreached = tuple(each for each in use.targets if each not in reached)
    use = use.with_steps((replace(step, rule="turned", steps=_turned(die.total)),))
    return replace(use, situation=replace(use.situation, unreached=unreached))


def _turned(check: int) -> Steps:
    [step] = making.steps("Turned 10 rounds", "Turned")
    assert isinstance(step, ApplyEffect)
    descriptors = (*step.effect.descriptors, f"{_BY_A_CHECK_OF}{max(0, check)}")
    return (replace(step, effect=replace(step.effect, descriptors=descriptors)),)


def _turned_by(target: Character) -> int | None:
    """The result of the check that turned them, if they are. It is 0 for a condition that was added by hand."""
    turnings = [each for each in target.effects if each.name.lower() == _TURNED]
    marks = (word.removeprefix(_BY_A_CHECK_OF) for each in turnings for word in each.descriptors)
    return max((int(each) for each in marks if each.isdecimal()), default=0) if turnings else None


def bolsters(step: Special) -> bool:
    return step.word.startswith(_BOLSTER)


def _bolstering(run: Run, hit_dice: int) -> Use:
    """Every undead gains it. To pass over those who have more Hit Dice already would give an NPC's away."""
    hit_dice = max(1, min(hit_dice, limits.LEVEL))
    if not run.use.secret:
        run.play.emit(Noted(who(run.target), f"makes them count as at least {hit_dice} HD against turning"))
    bolstered = ApplyEffect(EffectTemplate(name=_BOLSTERED, rounds=_BOLSTERED_ROUNDS), level=hit_dice)
    return run.use.with_steps((If(((Fact(_UNDEAD),),), (bolstered,)),))


def overcome(run: Run, step: Special) -> Steps:
    """What becomes of one who is reached. `figure` is the cleric's level."""
    way, size = step.word.split()[0], _against_turning(run.target)
    outmatched = 2 * size <= step.figure
    if way == _DISPEL:
        return (RemoveEffect((_TURNED,)),)
    if way != _REBUKE:
        return (Special("death"),) if outmatched or way == _DESTROY else step.steps
    if outmatched and size + _commanded(run) <= step.figure:
        return (*making.steps("[hinders; counts as commanded]", "Commanded"), Note("obeys whoever commanded it"))
    return making.steps("[-2 AC; no dex, no actions; counts as rebuked] 10 rounds", "Rebuked")


def _hit_dice(target: Character) -> int:
    return creature.hit_dice(target) + protections.of(target).turn_resistance


def _against_turning(target: Character) -> int:
    return max([_hit_dice(target), *(each.level for each in target.effects if each.name == _BOLSTERED)])


def _commanded(run: Run) -> int:
    return sum(
        _hit_dice(each)
        for each in run.play.table.characters
        if not each.dead and any("commanded" in e.descriptors and e.caster == run.use.actor for e in each.effects)
    )
