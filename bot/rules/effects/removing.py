"""Effects coming off a character: by a step, by dispelling, or by what their holder does or suffers."""

from collections.abc import Sequence

from bot.core.value import replace
from bot.model.action import RemoveEffect, Steps
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.combat import EffectEnded
from bot.model.events.powers import DispelTried
from bot.rules.actions import harm
from bot.rules.actions.run import Run
from bot.rules.damage import ability_damage
from bot.rules.effects import aftermath, suppressing
from bot.rules.play import Play

_DISPEL_DC = 11


def without(play: Play, character: Character, ending: Sequence[Effect], *, slept_a_night: bool = False) -> Character:
    """Constitution comes and goes with an effect, and hit points with it. Any save for that is left due."""
    after = replace(
        character, effects=tuple(each for each in character.effects if not _is_among(each, ending, character))
    )
    for name in dict.fromkeys(each.name for each in ending):
        another = any(each.name == name for each in after.effects)
        temporary = after.health.temporary if after.health.temporary_from == name and not another else 0
        after = after.with_health(temporary=0, temporary_from="") if temporary else after
        play.emit(EffectEnded(who(character), name, another, temporary_hp=temporary))
    after = suppressing.settled(play, aftermath.follow(play, after, ending, slept_a_night=slept_a_night))
    sustaining = (each.name for each in ending if harm.constitution_from(each))
    return ability_damage.rebalanced(play, character, after, f"the end of {next(sustaining, 'an effect')}")


def _is_among(effect: Effect, ending: Sequence[Effect], holder: Character) -> bool:
    """By identity if `ending` holds the holder's own effects, so that one of two equal effects can end alone."""
    return any(each is effect or (each == effect and all(each is not own for own in holder.effects)) for each in ending)


def without_flagged(play: Play, character: Character, flag: Flag) -> Character:
    if not character.has_flag(flag):
        return character
    return without(play, character, [each for each in character.effects if flag in each.flags])


def remove(run: Run, step: RemoveEffect) -> Steps:
    found = harm.ended_by(step, run.target)
    if step.check is not None:
        level = f"level {run.use.action.spell_level}"
        found = [each for each in found if level in each.defenses.immune] or found  # A globe shelters the rest.
        found = _dispelled(run, found, step.check, only_one=step.only_one)
    if found:
        run.target = without(run.play, run.target, found, slept_a_night=step.eases)
    return ()


def _dispelled(run: Run, effects: Sequence[Effect], bonus: int, *, only_one: bool) -> list[Effect]:
    """One check for each spell, the mightiest first. A caster always dispels their own."""
    ended = []
    for spell in sorted(_by_spell(effects), key=lambda each: -each[0].level):
        effect = spell[0]
        use = effect.pending and effect.pending.use  # What is still to come of a spell keeps its caster there.
        caster, secret = (use.actor, use.secret) if use else (effect.caster, effect.secret)
        if caster is None or caster != run.use.actor:
            die, dc = run.caster_level_check(bonus), _DISPEL_DC + effect.level
            secrets = run.use.secret, secret or run.target.npc
            run.play.emit(DispelTried(who(run.target), effect.name, die.total >= dc, die, dc, *secrets))
            if die.total < dc:
                continue
        ended += spell
        if only_one:
            break
    return ended


def _by_spell(effects: Sequence[Effect]) -> list[list[Effect]]:
    """One casting may leave several, as Glitterdust both outlines and blinds."""
    found: dict[object, list[Effect]] = {}
    for place, effect in enumerate(effects):
        casting = effect.pending.stamp if effect.pending else effect.casting
        found.setdefault((casting, *effect.descriptors[:2]) if casting else place, []).append(effect)
    return list(found.values())
