"""What a rage, a defensive stance or exhaustion leaves behind."""

from collections.abc import Sequence

from msgspec import structs

from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import Aftermath, Flag, Until
from bot.model.events.base import who
from bot.model.events.combat import EffectAdded
from bot.model.stats import Bonus, Stat
from bot.rules.effects import escalating
from bot.rules.play import Play

_LEFT = {
    Aftermath.FATIGUED: Effect(
        name="Fatigued",
        modifiers=(Bonus(Stat.STR, -2), Bonus(Stat.DEX, -2)),
        descriptors=("fatigue", "fatigued"),
        family="fatigue",
        rank=1,
        flags=(Flag.NO_CHARGE,),
        public=True,
    ),
    Aftermath.WINDED: Effect(name="Winded", modifiers=(Bonus(Stat.STR, -2),), public=True),
}


def follow(play: Play, character: Character, ended: Sequence[Effect], *, slept_a_night: bool) -> Character:
    """With the fatigue or the like that those ended effects leave. It fits, since each of them has made room."""
    if character.dead or character.unliving:
        return character
    fighting = play.table.initiative_of(character) is not None
    for effect in ended:
        if effect.aftermath is None or not (slept_a_night if effect.until is Until.RESTED else fighting):
            continue
        left = replace(_LEFT[effect.aftermath], until=effect.until or Until.FIGHT_ENDS)
        if effect.tires and (worse := escalating.worse(character, left, play.table.fight)):
            left = play.timed(replace(Effect(**structs.asdict(worse.effect)), public=True))
        if not any(each.rank >= left.rank and each.source == left.source and each.until for each in character.effects):
            play.emit(EffectAdded(who(character), left))
            character = replace(character, effects=(*character.effects, left))
    return character
