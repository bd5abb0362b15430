"""The SRD's own rule: disabled at 0, dying from −1, dead at −10."""

from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.health import DueSave, InjuryState
from bot.model.stats import SaveKind
from bot.rules.damage import protections
from bot.rules.injury.hit_points import HitPointSystem, hp, with_hp

_DEATH = -10
_STABILISE_PERCENT = 10


class Standard(HitPointSystem):
    title = "Standard hit points"
    check_kinds = (SaveKind.BLEEDING,)

    def condition_at(self, points: int) -> InjuryState:
        if points > 0:
            return InjuryState.HEALTHY
        if points == 0:
            return InjuryState.DISABLED
        return InjuryState.DYING if points > _DEATH else InjuryState.DEAD

    def fall(self, character: Character, damage: int) -> Character:
        condition = self.condition_at(hp(character))
        holds_on = condition is InjuryState.DYING and protections.has(character, Trait.DIEHARD)
        return character.with_health(condition=InjuryState.STABLE if holds_on else condition)

    def dying_save(self, character: Character) -> DueSave | None:
        return DueSave(SaveKind.BLEEDING, _STABILISE_PERCENT) if character.dying else None

    def resolve(self, character: Character, check: DueSave, margin: int) -> Character:
        if margin >= 0:
            return character.with_health(condition=InjuryState.STABLE)
        return self.fall(with_hp(character, hp(character) - 1), 1)

    def coherent(self, character: Character) -> bool:
        return super().coherent(character) and hp(character) > _DEATH

    def nearest_fall(self, points: int) -> int:
        return max(min(points, 0), _DEATH + 1)
