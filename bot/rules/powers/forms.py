"""A change of shape: the listed creature's body, as an effect's figures."""

from collections.abc import Iterator

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ApplyEffect, Note, Steps
from bot.model.character import Character, Levels
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.injury import Unaffected
from bot.model.stats import Bonus, BonusType, Stat
from bot.model.use import Use
from bot.rules.actions import facts
from bot.rules.actions.run import Run
from bot.rules.effects import applying, removing
from bot.rules.stats import abilities, creature, figures, shapes

_PHYSICAL = (Stat.STR, Stat.DEX, Stat.CON)
_KEEP_THEIR_GEAR = ("fey", "giant", "humanoid", "monstrous humanoid", "outsider")
_ALTER_SELF = "alter self"
_BY_THE_SUBJECT = {"polymorph", "animal shapes"}  # The form has no more Hit Dice than they have.


def refuse_if_beyond_them(use: Use, step: ApplyEffect, target: Character) -> None:
    """Not for another's NPC, since the refusal would tell its Hit Dice. The spell then has no effect."""
    if (not target.npc or use.user.speaks_for(target.owner)) and (reason := _why_not(use, step, target)):
        raise Refusal(reason)


def taken(run: Run, step: ApplyEffect) -> Steps:
    """It takes the place of any shape that they had."""
    use, form = run.use, shapes.listed(step.form)
    if _why_not(use, step, run.target):
        run.play.emit(Unaffected(who(run.target), use.action.name))
        return ()
    if earlier := [each for each in run.target.effects if each.shape]:
        run.target = removing.without(run.play, run.target, earlier)
    looks_only, melded = _ALTER_SELF in use.action.descriptors, creature.type_of(form) not in _KEEP_THEIR_GEAR
    body = shapes.body(run.target, melded=melded)
    changed = [] if looks_only else [each for each in _PHYSICAL if abilities.own_score(form, each) is not None]
    effect = replace(
        step.effect,
        shape=form.name,
        modifiers=(*step.effect.modifiers, *_scores(body, form, changed), *_natural_armor(body, form, melded=melded)),
        flags=(*step.effect.flags, *[Flag.MELDED] * melded),
        size_steps=creature.steps(creature.own_size(form), creature.own_size(body)),
        descriptors=(*step.effect.descriptors, *[shapes.LOOKS_ONLY] * looks_only),
    )
    # The difference between two bodies would tell an NPC's own scores.
    run.use = replace(use, secret=use.secret or body.npc)
    left = applying.apply(run, replace(step, effect=effect))
    run.use = use
    if unknown := [each.capitalize() for each in changed if each not in dict(body.abilities)]:
        left += (Note(f"has no {', '.join(unknown)} on the sheet, so the form's is not applied"),)
    return left


def _why_not(use: Use, step: ApplyEffect, target: Character) -> str | None:
    form, spell = shapes.listed(step.form), use.action.descriptors
    if facts.is_a("incorporeal", target):
        return f"{target.name} has no body to change."
    if not _BY_THE_SUBJECT.isdisjoint(spell) and creature.hit_dice(form) > creature.hit_dice(target):
        cure = " Set levels with /character edit." * (target.levels == Levels())
        return f"The {form.name} has {creature.hit_dice(form)} Hit Dice, which is more than {target.name} has.{cure}"
    if _ALTER_SELF in spell:
        near = abs(creature.steps(creature.own_size(form), creature.own_size(target))) <= 1
        if not (near and facts.is_a(creature.type_of(form), target)):
            return f"Alter self gives a form of {target.name}'s own type, within one size of theirs."
    return None


def _scores(body: Character, form: Character, changed: list[Stat]) -> Iterator[Bonus]:
    for ability in changed:
        own, new = dict(body.abilities).get(ability), abilities.own_score(form, ability)
        if own is not None and new is not None and new != own:
            yield Bonus(ability, new - own)


def _natural_armor(body: Character, form: Character, *, melded: bool) -> Iterator[Bonus]:
    """The form's replaces their own. If their gear melds, any armour that a typed AC includes goes too."""

    def among(character: Character, *types: BonusType) -> int:
        return sum(each.amount for each in figures.stat(character, Stat.AC).own if each.type in types)

    natural = among(form, BonusType.NATURAL)
    lost = max(0, among(body, BonusType.NATURAL) - natural)
    lost += among(body, BonusType.ARMOR, BonusType.SHIELD, BonusType.OTHER_ARMOR) * melded
    yield from [Bonus(Stat.AC, natural, BonusType.NATURAL)] * bool(natural)
    yield from [Bonus(Stat.AC, -lost, BonusType.OTHER_ARMOR)] * (lost > 0)
