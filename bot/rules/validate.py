"""Whether a table is one that play could have produced. Ranges are held by the types."""

from collections import Counter
from collections.abc import Sequence

from bot.core import dice, kinds, limits, names
from bot.core.dice import Hit
from bot.core.refusal import Refusal
from bot.model.action import (
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Figure,
    Heal,
    Later,
    Restore,
    SavingThrow,
    Special,
    Step,
    Steps,
    Summon,
    every_step,
)
from bot.model.character import Character
from bot.model.health import DueSave, InjuryState
from bot.model.skills import SKILLS
from bot.model.stats import ABILITIES, SAVES
from bot.model.table import FIRST_HIDDEN_ID, Fight, Table
from bot.model.use import Pending, Waits
from bot.rules.injury import systems
from bot.rules.injury.due_saves import without_idle_checks
from bot.rules.injury.systems import InjurySystem
from bot.rules.stats import figures, shapes


def verify(table: Table) -> None:
    _verify(table, table.characters)


def verify_change(before: Table, after: Table) -> None:
    """A fault that was there already is let through, or it would stop every command that could mend it."""
    untouched = set(map(id, before.characters)) if before.settings is after.settings else set()
    try:
        _verify(after, [each for each in after.characters if id(each) not in untouched])
    except Refusal as fault:
        try:
            verify(before)
        except Refusal:
            return
        raise fault


def _verify(table: Table, changed: Sequence[Character]) -> None:
    characters = table.characters
    ids = [each.id for each in characters] + [job.id for each in characters for job in each.jobs]
    ids += [entry.id for entry in table.fight.order] if table.fight else []
    if len(set(ids)) < len(ids) or not all(
        each < table.next_id or FIRST_HIDDEN_ID <= each < table.next_hidden_id for each in ids
    ):
        raise Refusal("Its ids clash.")
    if len({names.key(each.name) for each in characters}) < len(characters):
        raise Refusal("Two characters have the same name.")
    if any(count > 1 for count in Counter(c.owner for c in characters if c.active and c.owner).values()):
        raise Refusal("A player has two active characters.")
    for character in changed:
        _verify_sheet(character)
        _verify_health(table, character)
    if table.fight:
        _verify_fight(table, table.fight)


def _verify_sheet(character: Character) -> None:
    texts = [effect.name for effect in character.effects] + [job.plan.item for job in character.jobs]
    if names.character_name(character.name) != character.name or any(names.tidy(t) != t for t in texts):
        raise Refusal(f"A name on {names.quoted(character.name)} has stray spaces or invisible characters.")
    if any(ability not in ABILITIES for ability, _ in character.abilities):
        raise Refusal(f"{character.name} has a score for something that is not an ability.")
    if character.hidden and (character.owner or not character.npc):
        raise Refusal(f"{character.name} is hidden, which only an NPC with no player can be.")
    saves = [each.pending for each in character.health.due if each.pending]
    held = [*character.pending, *saves, *(each.pending for each in character.effects if each.pending)]
    if not all(map(_can_go_on, held)) or any(list(map(type, p.use.action.steps)) != [SavingThrow] for p in saves):
        raise Refusal(f"{character.name} has an action waiting that cannot go on.")
    lasting = (trigger.action for effect in character.effects for trigger in effect.triggers)
    forms = (each.shape for e in character.effects for each in (e, e.suppressed) if each and each.shape)
    if not (all(_can_run(each.steps) for each in lasting) and all(map(_is_listed, forms))):
        raise Refusal(f"{character.name} has an effect that cannot work.")
    ranks = (*character.ranks, *(each for level in character.hit_dice for each in level.ranks))
    if any(each.skill.stat not in SKILLS for each in ranks):
        raise Refusal(f"{character.name} has ranks in something that is not a skill.")
    if any(job.finished for job in character.jobs):
        raise Refusal(f"{character.name} has a finished job still in the queue.")


def _can_go_on(pending: Pending) -> bool:
    use, steps = pending.use, pending.use.action.steps
    attacks = use.action.is_an_attack or any(isinstance(step, AttackRoll) for step in every_step(steps))
    needs_an_actor = attacks or (use.action.is_a_power and pending.waits not in (Waits.SAVE, Waits.TIME))
    return (
        len(use.targets) == 1
        and bool(steps or pending.waits is Waits.LEAVE)
        and (use.actor is not None or not needs_an_actor)
        and (pending.waits is not Waits.CHECK or list(map(type, steps)) == [Check])
        and _can_run(steps)
    )


def _can_run(steps: Steps) -> bool:
    return all(map(_is_sound, every_step(steps)))


def _is_sound(step: Step) -> bool:
    match step:
        case Damage():
            has_parts = bool(step.amount.parts if isinstance(step.amount, Hit) else step.amount)
            return has_parts and _can_be_rolled(step.amount) and _can_run(step.each_loss)
        case Heal():
            return all(map(_can_be_rolled, step.amounts))
        case ApplyEffect():
            rolled = step.rolled_rounds + step.rolled_amount + step.temporary_hp + step.rolled_points
            lasting = all(_can_run(each.action.steps) for each in step.triggers)
            return _can_be_rolled(rolled) and lasting and (not step.form or _is_listed(step.form))
        case SavingThrow():
            return step.stat in SAVES
        case Restore():
            return _can_be_rolled(step.amount)
        case Later():
            return _can_be_rolled(step.rolled)
        case Summon():
            return _can_be_rolled(step.count)
        case Special(rule="turn" | "turned"):
            return bool(step.word.split())
    return True


def _can_be_rolled(amount: Figure) -> bool:
    return isinstance(amount, Hit) or sum(pool.count for pool in dice.dice_in(amount)) <= 4 * limits.DICE


def _is_listed(creature: str) -> bool:
    try:
        shapes.listed(creature)
    except Refusal:
        return False
    return True


def _verify_health(table: Table, character: Character) -> None:
    system, health = systems.system_for(table.settings), character.health
    if not character.dead and (option := system.missing(character)):
        raise Refusal(f"{character.name} lacks {option}.")
    possible = (
        health.condition in system.conditions
        and without_idle_checks(character) == character
        and all(_can_be_made(system, character, check) for check in health.due + health.owed)
        and (system.pools_incidents or (all(check.count == 1 for check in health.due) and not health.owed))
        and (character.waiting or not health.turn_begins)
        and all(kind in kinds.LOSSES for kind, _ in health.losses)
        and (not health.owed or table.initiative_of(character) is not None)
        and (health.condition is InjuryState.DEAD or system.coherent(character))
    )
    if not possible:
        raise Refusal(f"{character.name}'s condition, numbers and saves do not fit together.")


def _can_be_made(system: InjurySystem, character: Character, check: DueSave) -> bool:
    of_a_system = any(check.kind in each.check_kinds for each in systems.SYSTEMS.values())
    known = check.stat in SAVES and (figures.is_known(character, check.stat) or check.pending is not None)
    return known and (check.kind in system.check_kinds or not of_a_system)


def _verify_fight(table: Table, fight: Fight) -> None:
    fighters = [entry.character for entry in fight.present]
    if (
        len(set(fighters)) < len(fighters)
        or not set(fighters) <= {each.id for each in table.characters}
        or (fight.acting is not None and fight.position(fight.acting) < 0)
        or any(max(entry.acted_round, entry.saved_round) > fight.round for entry in fight.order)
    ):
        raise Refusal("Its fight's order does not fit its characters.")
