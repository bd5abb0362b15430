"""Protection that is used up: a pool of points, or mirror images."""

from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import IMAGES
from bot.model.events.base import who
from bot.model.events.powers import WardWorn
from bot.rules.effects import removing
from bot.rules.play import Play


def worn(play: Play, character: Character, effect: Effect, points: int) -> Character:
    assert effect.ward
    if points >= effect.ward.points:
        return removing.without(play, character, [effect])
    ward = replace(effect.ward, points=effect.ward.points - points)
    play.emit(WardWorn(who(character), effect.name, ward.points, ward.against == IMAGES))
    return character.with_effect(effect, replace(effect, ward=ward))
