"""Death by Fortitude save: no death at −10 and no bleeding, but every hit at 0 hp or below may kill."""

from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.health import DueSave, InjuryState, worse
from bot.model.stats import SaveKind
from bot.rules.injury.hit_points import HitPointSystem, hp, with_hp
from bot.rules.injury.interface import Fiat, Wound

BASE_DC = 10


class Fortitude(HitPointSystem):
    title = "Death by Fortitude save"
    caution = "This rule is deadly by design. For a gentler game: `/gm injury dc_relief:5` or `10`."
    check_kinds = (SaveKind.DEATH, SaveKind.DYING)
    saves_read_damage = False

    def fall(self, character: Character, damage: int) -> Character:
        return character.with_health(due=(*character.health.due, DueSave(SaveKind.DEATH, self._dc(damage), damage)))

    def dying_save(self, character: Character) -> DueSave | None:
        return DueSave(SaveKind.DYING, character.health.last_dc + 1) if character.dying else None

    def resolve(self, character: Character, check: DueSave, margin: int) -> Character:
        if margin <= -5 or (margin < 0 and check.any_failure_kills):
            result = InjuryState.DEAD
        elif margin < 0:
            result = InjuryState.DYING
        elif margin < 5 or check.kind is SaveKind.DYING:
            result = InjuryState.STABLE
        else:
            result = InjuryState.DISABLED
        if check.kind is SaveKind.DEATH:
            result = worse(character.health.condition, result)
        last_dc = max(check.dc, character.health.last_dc) if character.dying else check.dc
        return character.with_health(condition=result, last_dc=last_dc)

    def take(self, character: Character, wound: Wound) -> Character:
        return self._floored(super().take(character, wound))

    def rebalance(self, before: Character, after: Character) -> Character:
        return self._floored(super().rebalance(before, after))

    def conform(self, before: Character, after: Character) -> Character:
        return self._floored(super().conform(before, after))

    def condition_at(self, points: int) -> InjuryState:
        if points > 0:
            return InjuryState.HEALTHY
        return InjuryState.DISABLED if points == 0 else InjuryState.STABLE

    def override(self, character: Character, fiat: Fiat) -> Character:
        if fiat.hp is not None and fiat.hp < 0 and not self.settings.negative_hp:
            raise Refusal("Hit points stop at 0 here, because negative_hp is off. Give 0 or more.")
        after = super().override(character, fiat)
        if after.dying and not character.dying:
            return after.with_health(last_dc=self._dc(-hp(after)))
        return after

    def _dc(self, damage: int) -> int:
        return BASE_DC + damage - self.settings.dc_relief

    def _floored(self, character: Character) -> Character:
        return character if self.settings.negative_hp or hp(character) >= 0 else with_hp(character, 0)
