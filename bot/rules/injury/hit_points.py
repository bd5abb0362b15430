"""What the two hit point systems share: temporary hp, nonlethal damage, healing and rest."""

from abc import abstractmethod
from functools import lru_cache

from bot.core import kinds
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.health import DueSave, HitPoints, InjuryState
from bot.model.stats import SaveKind, Stat
from bot.rules.damage import protections
from bot.rules.injury.interface import Fiat, InjurySystem, Wound, has_no_last_breath, is_senseless
from bot.rules.stats import abilities, cache_keys, worn

MASSIVE_DAMAGE = 50
_MASSIVE_DC = 15
_HP_PER_NEGATIVE_LEVEL = 5


def maximum(character: Character) -> int:
    assert character.max_hp is not None
    if not (character.effects or character.items or character.health.losses):
        return character.max_hp
    return _maximum(cache_keys.sheet_of(character))


@lru_cache(maxsize=128)
def _maximum(character: Character) -> int:
    assert character.max_hp is not None
    level = character.levels.level
    own = character
    if any(each.shape for each in own.effects):  # A new body leaves their hit points as they were.
        own = replace(own, effects=tuple(each for each in own.effects if not each.shape))
    from_con = (abilities.item_shift(own, Stat.CON) + abilities.modifier_shift(own, Stat.CON)) * level
    drained = (
        character.health.lost(kinds.NEGATIVE_LEVELS) + worn.outfit(character).negative_levels
    ) * _HP_PER_NEGATIVE_LEVEL
    return max(min(level, character.max_hp), character.max_hp + from_con - drained)


def hp(character: Character) -> int:
    return maximum(character) - character.health.damage


def with_hp(character: Character, points: int) -> Character:
    return character.with_health(damage=maximum(character) - points)


class HitPointSystem(InjurySystem):
    conditions = (InjuryState.HEALTHY, InjuryState.DISABLED, InjuryState.STABLE, InjuryState.DYING, InjuryState.DEAD)

    @abstractmethod
    def fall(self, character: Character, damage: int) -> Character:
        """What happens to a living creature that a hit has left at 0 hp or below."""

    @abstractmethod
    def condition_at(self, points: int) -> InjuryState:
        """The condition that goes with hit points set by a GM."""

    def missing(self, character: Character) -> str | None:
        return "max_hp" if character.max_hp is None else None

    def coherent(self, character: Character) -> bool:
        if character.health.condition is InjuryState.HEALTHY:
            return (hp(character) > 0) != character.health.faces_death
        return hp(character) <= 0

    def gauge(self, character: Character) -> HitPoints:
        health = character.health
        return HitPoints(hp(character), maximum(character), health.temporary, health.nonlethal)

    def maximum_hp(self, character: Character) -> int:
        return maximum(character) if character.max_hp else 0

    def pays_for_strain(self, character: Character) -> bool:
        return super().pays_for_strain(character) and not protections.has(character, Trait.FEROCITY)

    def has_one_action(self, character: Character) -> bool:
        return super().has_one_action(character) or self.condition(character) is InjuryState.STAGGERED

    def kept_up_by(self, character: Character) -> Trait | None:
        condition = character.health.condition
        if (
            condition not in (InjuryState.STABLE, InjuryState.DYING)
            or character.health.nonlethal
            or is_senseless(character)
        ):
            return None
        traits = protections.of(character).traits
        if Trait.FEROCITY in traits:
            return Trait.FEROCITY
        return Trait.DIEHARD if Trait.DIEHARD in traits and condition is InjuryState.STABLE else None

    def take(self, character: Character, wound: Wound) -> Character:
        health = character.health
        absorbed = 0 if wound.strain else min(health.temporary, wound.lethal)
        character = character.with_health(
            temporary=health.temporary - absorbed,
            damage=health.damage + wound.lethal - absorbed,
            nonlethal=health.nonlethal + wound.nonlethal,
        )
        if absorbed < wound.lethal and hp(character) <= 0:
            character = self._drop(character, wound.lethal)
        settled = character.dead or character.unliving or len(character.health.due) > len(health.due)
        if self.settings.massive_damage and wound.lethal >= MASSIVE_DAMAGE and not settled:
            return character.with_health(due=(*health.due, DueSave(SaveKind.MASSIVE, _MASSIVE_DC, wound.lethal)))
        return character

    def rebalance(self, before: Character, after: Character) -> Character:
        after = super().rebalance(before, after)
        lost = 0 if after.dead else maximum(before) - maximum(after)
        if lost > 0 and hp(after) <= 0:
            return self._drop(after, lost)
        return _lifted(after) if lost < 0 else after

    def heal(self, character: Character, amount: int) -> Character:
        if amount == 0:
            return character
        health = character.health
        character = character.with_health(
            damage=max(0, health.damage - amount),
            nonlethal=max(0, health.nonlethal - amount),
            spared=max(0, min(health.spared, health.damage + health.spared - amount)),
        )
        character = _lifted(character)
        return character.with_health(condition=InjuryState.STABLE) if character.dying else character

    def healing_to_recover(self, character: Character) -> int:
        health, condition = character.health, self._from_wounds(character)
        if condition in (InjuryState.HEALTHY, InjuryState.DEAD):
            return 0
        # Each point raises hit points, up to the maximum, and lowers nonlethal damage too.
        to_wake = (
            0 if condition is InjuryState.UNCONSCIOUS else max(0, -hp(character)) + (condition is InjuryState.DISABLED)
        )
        gap = health.nonlethal - hp(character) - health.temporary + (condition is InjuryState.STAGGERED)
        return max(to_wake, min(health.nonlethal, max(-(-gap // 2), gap - health.damage)))

    def conform(self, before: Character, after: Character) -> Character:
        """A new maximum carries current hp with it, but an edit never drops or wakes anyone."""
        if before.max_hp is None or maximum(before) == maximum(after):
            return after
        if hp(before) <= 0:
            return with_hp(after, hp(before))
        suffered = before.health.damage + before.health.spared
        damage = min(suffered, maximum(after) - 1)
        return after.with_health(damage=damage, spared=suffered - damage)

    def override(self, character: Character, fiat: Fiat) -> Character:
        if fiat.damage is not None or fiat.stamina is not None:
            raise Refusal("This table uses hit points, so there is no damage total or Stamina. Set hp.")
        if fiat.hp is not None and fiat.hp > maximum(character):
            raise Refusal(f"{character.name} has at most {maximum(character)} hp. Raise max_hp first.")
        points = hp(character) if fiat.hp is None else fiat.hp
        condition = fiat.condition
        if condition is None:
            was = character.health.condition
            stays_down = points <= 0 and was is not InjuryState.HEALTHY
            fits = stays_down and self.coherent(with_hp(character, points))
            condition = was if fits or (stays_down and character.dead) else self.condition_at(points)
            if points <= 0 and self._dies_at_zero(character):
                condition = InjuryState.DEAD
        elif fiat.hp is None and condition is not InjuryState.DEAD:
            points = max(points, 1) if condition is InjuryState.HEALTHY else self.nearest_fall(points)
        character = with_hp(character, points).with_health(condition=condition, spared=0)
        if fiat.condition is not None:
            character = character.with_health(nonlethal=0)
        if not character.dead and not self.coherent(character):
            raise Refusal(f"Nobody is {condition} at {points} hp under these rules. Give just one of the two.")
        return character

    def nearest_fall(self, points: int) -> int:
        """The hit points closest to these at which a character is down but alive."""
        return min(points, 0)

    def _from_wounds(self, character: Character) -> InjuryState:
        health = character.health
        if health.condition is InjuryState.STABLE and self.kept_up_by(character):
            return InjuryState.DISABLED
        if health.nonlethal and health.condition.conscious:
            current = hp(character) + health.temporary
            if health.nonlethal > current:
                return InjuryState.UNCONSCIOUS
            if health.nonlethal == current and health.condition is InjuryState.HEALTHY:
                return InjuryState.STAGGERED
        return health.condition

    def _regenerate(self, character: Character, nonlethal: int) -> Character:
        character = character.with_health(nonlethal=character.health.nonlethal - nonlethal)
        return character.with_health(condition=InjuryState.STABLE) if character.dying else character

    def _rest(self, character: Character, healing: int, nonlethal: int) -> Character:
        if not healing:
            return character
        character = self.heal(character, healing)
        condition = character.health.condition
        woken = InjuryState.DISABLED if condition is InjuryState.STABLE else condition
        return character.with_health(condition=woken, nonlethal=nonlethal)

    def _drop(self, character: Character, damage: int) -> Character:
        if self._dies_at_zero(character):
            return character.with_health(condition=InjuryState.DEAD)
        return self.fall(character, damage)

    def _dies_at_zero(self, character: Character) -> bool:
        return has_no_last_breath(character) or (character.npc and not self.settings.npc_saves)


def _lifted(character: Character) -> Character:
    """Whoever has come back up to 0 hp or more is conscious."""
    if hp(character) < 0:
        return character
    return character.with_health(condition=InjuryState.HEALTHY if hp(character) else InjuryState.DISABLED)
