"""What the two hit point systems share: temporary hp, nonlethal damage, healing and rest."""

from abc import abstractmethod

from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.health import Condition, HitPoints, Rest
from bot.rules.injury.systems.interface import HEALING_PER_LEVEL, Fiat, InjurySystem, Wound


def maximum(character: Character) -> int:
    assert character.max_hp is not None
    return character.max_hp


def hp(character: Character) -> int:
    return maximum(character) - character.health.damage


def with_hp(character: Character, points: int) -> Character:
    return character.with_health(damage=maximum(character) - points)


class HitPointSystem(InjurySystem):
    conditions = (Condition.HEALTHY, Condition.DISABLED, Condition.STABLE, Condition.DYING, Condition.DEAD)

    @abstractmethod
    def fall(self, character: Character, damage: int) -> Character:
        """What happens to a living creature that a hit has left at 0 hp or below."""

    @abstractmethod
    def condition_at(self, points: int) -> Condition:
        """The condition that goes with hit points set by a GM."""

    def missing(self, character: Character) -> str | None:
        return "max_hp" if character.max_hp is None else None

    def coherent(self, character: Character) -> bool:
        if character.health.condition is Condition.HEALTHY:
            return (hp(character) > 0) != character.waiting
        return hp(character) <= 0

    def gauge(self, character: Character) -> HitPoints:
        health = character.health
        return HitPoints(hp(character), maximum(character), health.temporary, health.nonlethal)

    def condition(self, character: Character) -> Condition:
        health = character.health
        if health.nonlethal and health.condition.conscious:
            current = hp(character) + health.temporary
            if health.nonlethal > current:
                return Condition.UNCONSCIOUS
            if health.nonlethal == current and health.condition is Condition.HEALTHY:
                return Condition.STAGGERED
        return health.condition

    def take(self, character: Character, wound: Wound) -> Character:
        health = character.health
        if wound.nonlethal:
            return character.with_health(nonlethal=health.nonlethal + wound.damage)
        absorbed = 0 if wound.strain else min(health.temporary, wound.damage)
        character = character.with_health(
            temporary=health.temporary - absorbed, damage=health.damage + wound.damage - absorbed
        )
        if absorbed == wound.damage or hp(character) > 0:
            return character
        if self._dies_at_zero(character):
            return character.with_health(condition=Condition.DEAD)
        return self.fall(character, wound.damage)

    def heal(self, character: Character, amount: int) -> Character:
        if amount == 0:
            return character
        health = character.health
        character = character.with_health(
            damage=max(0, health.damage - amount), nonlethal=max(0, health.nonlethal - amount)
        )
        if hp(character) > 0:
            return character.with_health(condition=Condition.HEALTHY)
        if hp(character) == 0:
            return character.with_health(condition=Condition.DISABLED)
        return character.with_health(condition=Condition.STABLE) if character.dying else character

    def grant_temporary(self, character: Character, amount: int) -> Character:
        return character.with_health(temporary=max(character.health.temporary, amount))

    def rest(self, character: Character, length: Rest) -> Character:
        if length is Rest.MINUTES:
            return character
        character = self.heal(character, HEALING_PER_LEVEL[length] * character.levels.level)
        condition = character.health.condition
        woken = Condition.DISABLED if condition is Condition.STABLE else condition
        return character.with_health(condition=woken, nonlethal=0)

    def conform(self, before: Character, after: Character) -> Character:
        if before.max_hp is None or before.max_hp == after.max_hp:
            return after
        # A new maximum carries current hp with it, but an edit never drops or wakes anyone.
        return with_hp(after, max(1, hp(after)) if hp(before) > 0 else hp(before))

    def override(self, character: Character, fiat: Fiat) -> Character:
        if fiat.damage is not None or fiat.stamina is not None:
            raise Refusal("This table uses hit points, so there is no damage total or Stamina. Set hp.")
        if fiat.hp is not None and fiat.hp > maximum(character):
            raise Refusal(f"{character.name} has at most {character.max_hp} hp. Raise max_hp first.")
        points = hp(character) if fiat.hp is None else fiat.hp
        condition = fiat.condition
        if condition is None:
            was = character.health.condition
            stays_down = points <= 0 and was is not Condition.HEALTHY
            fits = stays_down and self.coherent(with_hp(character, points))
            condition = was if fits or (stays_down and character.dead) else self.condition_at(points)
            if points <= 0 and self._dies_at_zero(character):
                condition = Condition.DEAD
        elif fiat.hp is None and condition is not Condition.DEAD:
            points = max(points, 1) if condition is Condition.HEALTHY else self.nearest_fall(points)
        character = with_hp(character, points).with_health(condition=condition)
        if fiat.condition is not None:
            character = character.with_health(nonlethal=0)
        if not character.dead and not self.coherent(character):
            raise Refusal(f"Nobody is {condition} at {points} hp under these rules. Give just one of the two.")
        return character

    def nearest_fall(self, points: int) -> int:
        """The hit points closest to these at which a character is down but alive."""
        return min(points, 0)

    def _dies_at_zero(self, character: Character) -> bool:
        return character.unliving or (character.npc and not self.settings.npc_saves)
