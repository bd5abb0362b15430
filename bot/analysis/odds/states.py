"""The states that one character can be in, and what a hit does to each."""

from collections import defaultdict

from bot.analysis.odds.budget import Budget
from bot.analysis.odds.comparison import Variant
from bot.analysis.odds.hits import Outcomes
from bot.core.value import replace
from bot.model.character import Character
from bot.model.health import Health, InjuryState
from bot.rules.damage import ability_damage, taking
from bot.rules.injury import due_saves, systems
from bot.rules.injury.systems import Wound

States = dict[Health, float]

UNHURT = Health()
DEAD = Health(condition=InjuryState.DEAD)  # However they came to it.


def with_tallies_of(source: Health, health: Health) -> Health:
    """The tallies are the running totals that hits keep."""
    return replace(
        health,
        damage=source.damage,
        nonlethal=source.nonlethal,
        temporary=source.temporary,
        incident_damage=source.incident_damage,
        incident_lethal=source.incident_lethal,
        healed_since_hit=source.healed_since_hit,
    )


class Subject:
    def __init__(self, variant: Variant, budget: Budget) -> None:
        self.variant = variant
        self.system = systems.system_for(variant.settings)
        self.budget = budget

    def at(self, health: Health) -> Character:
        return replace(self.variant.character, health=health)

    def tidied(self, health: Health) -> Health:
        return _tidied(self.at(health))

    def wound_at(self, health: Health, *, flat_footed: bool) -> Wound:
        return Wound(joins_incident=health.damage > self.variant.character.health.damage, flat_footed=flat_footed)

    def struck(self, states: States, hit: Outcomes, *, flat_footed: bool = False) -> States:
        self.budget.spend(len(states) * len(hit))
        struck: States = defaultdict(float)
        for health, chance in states.items():
            before, wound = self.at(health), self.wound_at(health, flat_footed=flat_footed)
            for (dealt, check), share in hit.items():
                after = before if before.dead else taking.suffer(self.system, before, dealt, wound)
                if dealt.losses and not after.dead:
                    after = self.system.rebalance(after, ability_damage.weakened(after, dealt.losses))
                struck[_tidied(due_saves.queued(after, check) if check else after)] += chance * share
        return struck


def _tidied(character: Character) -> Health:
    return DEAD if character.dead else due_saves.without_idle_checks(character).health
