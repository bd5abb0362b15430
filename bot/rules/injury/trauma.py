"""Trauma: no hit points, only total damage and a ladder that failed Fortitude saves walk down."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.health import DueSave, InjuryState, Ladder
from bot.model.settings import Timing
from bot.model.stats import SaveKind
from bot.rules.injury import stamina
from bot.rules.injury.interface import Fiat, InjurySystem, Wound, has_no_last_breath

LADDER = (InjuryState.HEALTHY, InjuryState.STAGGERED, InjuryState.UNCONSCIOUS, InjuryState.DEAD)
_PENALTY = -4


class Trauma(InjurySystem):
    title = "Trauma"
    caution = (
        "Trauma is deadly by design: one hit of 11 can kill. For a gentler game: "
        "`/gm trauma stamina:True`, a lower `base_dc` or a higher `damage_per_check`."
    )
    conditions = LADDER
    check_kinds = (SaveKind.TRAUMA,)
    pools_incidents = True
    saves_read_damage = False

    def penalty(self, character: Character) -> int:
        return 0 if character.health.condition is InjuryState.HEALTHY else _PENALTY

    def take(self, character: Character, wound: Wound) -> Character:
        if absorbed := min(character.health.temporary, wound.lethal):
            character = character.with_health(temporary=character.health.temporary - absorbed)
            wound = replace(wound, lethal=wound.lethal - absorbed)
        if not wound.damage:
            return character
        health, settings = character.health, self.settings
        put_off = settings.timing is Timing.ROUND and wound.fighting
        joins = bool(health.owed) if put_off else wound.joins_incident and settings.timing is not Timing.ATTACK
        pooled, lethal = (health.incident_damage, health.incident_lethal) if joins else (0, 0)
        lethal_checks_before = self._checks_for(lethal)
        lethal += wound.lethal
        lethal_checks = self._checks_for(lethal) - lethal_checks_before
        total = health.damage + wound.damage

        dc = settings.base_dc + total // settings.damage_per_dc
        count = self._checks_for(pooled + wound.damage) - self._checks_for(pooled)
        if not put_off:
            # A check already made for nonlethal damage cannot stand in for a lethal one.
            count = max(count, lethal_checks)
        brought = (DueSave(SaveKind.TRAUMA, dc, total, count, flat_footed=wound.flat_footed),) if count else ()

        character = character.with_health(
            damage=total,
            nonlethal=health.nonlethal + wound.nonlethal,
            incident_damage=pooled + wound.damage,
            incident_lethal=lethal,
            healed_since_hit=0,
        )
        if put_off:
            return character.with_health(owed=_lethal_first(health.owed + brought, self._checks_for(lethal)))
        return character.with_health(due=health.due + _lethal_first(brought, lethal_checks))

    def resolve(self, character: Character, check: DueSave, margin: int) -> Character:
        if margin >= 0:
            return character
        condition = LADDER[LADDER.index(character.health.condition) + 1]
        if condition is InjuryState.UNCONSCIOUS and has_no_last_breath(character):
            condition = InjuryState.DEAD
        return character.with_health(condition=condition)

    def heal(self, character: Character, amount: int) -> Character:
        health, per_step = character.health, self.settings.damage_per_check
        healed = min(amount, health.damage)
        since_hit = health.healed_since_hit + healed
        steps = since_hit // per_step - health.healed_since_hit // per_step
        rung = max(0, LADDER.index(health.condition) - steps) if healed < health.damage else 0
        character = character.with_health(
            damage=health.damage - healed,
            nonlethal=max(0, health.nonlethal - healed),
            condition=LADDER[rung],
            healed_since_hit=since_hit,
        )
        return stamina.after_healing(character, healed)

    def healing_to_recover(self, character: Character) -> int:
        health, per_step = character.health, self.settings.damage_per_check
        if health.condition in (InjuryState.HEALTHY, InjuryState.DEAD):
            return 0
        return max(1, min(health.damage, per_step - health.healed_since_hit % per_step))

    def stamina_left(self, character: Character) -> int:
        return max(0, self._stamina_uses(character) - character.health.stamina_spent)

    def gauge(self, character: Character) -> Ladder:
        health = character.health
        return Ladder(health.damage, self.stamina_left(character), self._stamina_uses(character), health.temporary)

    def coherent(self, character: Character) -> bool:
        return True

    def override(self, character: Character, fiat: Fiat) -> Character:
        if fiat.hp is not None:
            raise Refusal("This table uses Trauma, which has no hit points. Set damage or condition.")
        if fiat.stamina is not None:
            uses = self._stamina_uses(character)
            if not self.settings.stamina:
                raise Refusal("Stamina is off at this table. /gm trauma turns it on.")
            if fiat.stamina > uses:
                raise Refusal(f"{character.name}'s levels give at most {uses} Stamina. Edit their levels first.")
            character = character.with_health(stamina_spent=uses - fiat.stamina)
        revived_whole = character.dead and fiat.condition is InjuryState.HEALTHY
        damage = 0 if fiat.damage is None and revived_whole else fiat.damage
        if damage is not None:
            character = character.with_health(damage=damage, nonlethal=0, healed_since_hit=0, healed_toward_stamina=0)
        condition = fiat.condition or (InjuryState.HEALTHY if damage == 0 else character.health.condition)
        return character.with_health(condition=condition)

    def _regenerate(self, character: Character, nonlethal: int) -> Character:
        return self.heal(character, nonlethal)

    def _rest(self, character: Character, healing: int, nonlethal: int) -> Character:
        return stamina.after_rest(self.heal(character, healing))

    def _checks_for(self, damage: int) -> int:
        return -(-damage // self.settings.damage_per_check)

    def _stamina_uses(self, character: Character) -> int:
        return stamina.uses(character) if self.settings.stamina else 0


def _lethal_first(checks: tuple[DueSave, ...], lethal_checks: int) -> tuple[DueSave, ...]:
    pooled = []
    for check in checks:
        deadly = min(check.count, lethal_checks)
        lethal_checks -= deadly
        for count, lethal in ((deadly, True), (check.count - deadly, False)):
            if count:
                pooled.append(replace(check, count=count, lethal=lethal))
    return tuple(pooled)
