"""What being attacked does to someone's conditions."""

from bot.core import limits
from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.combat import EffectAdded
from bot.rules.effects import removing
from bot.rules.play import Play

_PROVOKED = Effect(name="Provoked", rounds=1, public=True)  # The condition Confused asks for it by name.


def to_an_attack(play: Play, target: Character) -> Character:
    """The fascinated come to themselves, and the confused will strike back."""
    target = removing.without_flagged(play, target, Flag.ENDS_IF_ATTACKED)
    confused = target.has_flag(Flag.CONFUSED)
    room = len(target.effects) < limits.EFFECTS and all(each.name != _PROVOKED.name for each in target.effects)
    if not (confused and room and play.table.initiative_of(target)):
        return target
    play.emit(EffectAdded(who(target), _PROVOKED))
    return replace(target, effects=(*target.effects, play.timed(_PROVOKED)))
