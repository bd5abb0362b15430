"""Effects that are held off by another. Their time runs on, and they take hold again when it ends."""

from msgspec import structs

from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Immunity
from bot.model.effect import Effect
from bot.model.effect_template import ELSEWHERE, EffectTemplate, Flag
from bot.model.events.base import who
from bot.model.events.powers import Noted
from bot.model.stats import BonusType
from bot.rules.play import Play


def settled(play: Play, character: Character) -> Character:
    """For whoever has just gained or lost an effect."""
    calm, antimagic = character.has_flag(Flag.CALM), character.has_flag(Flag.ANTIMAGIC)
    if not (calm or antimagic or any(each.suppressed for each in character.effects)):
        return character
    effects = []
    for effect in character.effects:
        now = _under(_whole(effect), calm=calm and not antimagic, antimagic=antimagic)
        if bool(now.suppressed) != bool(effect.suppressed):
            play.emit(Noted(who(character), f"{effect.name} {'is suppressed' if now.suppressed else 'works again'}"))
        effects.append(effect if now == effect else now)
    return replace(character, effects=tuple(effects))


def _under(effect: Effect, *, calm: bool, antimagic: bool) -> Effect:
    not_on_them = effect.pending or ELSEWHERE in effect.descriptors
    if not_on_them or not {Flag.SUMMONED, Flag.ANTIMAGIC}.isdisjoint(effect.flags):
        return effect
    stirring = Flag.RAGING in effect.flags or Immunity.FEAR in effect.descriptors
    if (antimagic and "spell" in effect.descriptors) or (calm and stirring):
        return replace(_working_as(effect, EffectTemplate(name=effect.name)), suppressed=_template(effect))
    kept = tuple(each for each in effect.modifiers if each.type is not BonusType.MORALE or each.amount < 0)
    return (
        replace(effect, modifiers=kept, suppressed=_template(effect)) if calm and kept != effect.modifiers else effect
    )


def _whole(effect: Effect) -> Effect:
    if (was := effect.suppressed) is None:
        return effect
    # A ward that went on working may have been worn down since.
    return replace(_working_as(effect, was), ward=effect.ward or was.ward, suppressed=None)


def _working_as(effect: Effect, other: EffectTemplate) -> Effect:
    return replace(
        effect,
        modifiers=other.modifiers,
        flags=other.flags,
        defenses=other.defenses,
        extra=other.extra,
        qualities=other.qualities,
        ward=other.ward,
        size_steps=other.size_steps,
        shape=other.shape,
        base_attack=other.base_attack,
        hit_dice=other.hit_dice,
    )


def _template(effect: Effect) -> EffectTemplate:
    return EffectTemplate(**{field.name: getattr(effect, field.name) for field in structs.fields(EffectTemplate)})
