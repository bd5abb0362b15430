"""What a character does for the fallen, or though fallen: first aid, and a strenuous action."""

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import CauseOfDeath, Character
from bot.model.events.base import who
from bot.model.events.injury import FirstAid, Strained
from bot.model.health import InjuryState
from bot.model.stats import Bonus, Stat
from bot.rules.effects import applying
from bot.rules.injury import due_saves, saves
from bot.rules.injury.systems import Wound
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.stats import figures
from bot.rules.stats.stacking import Breakdown

FIRST_AID_DC = 15


def first_aid(play: Play, target: Character, healer: Character | None, bonus: int | None, face: int | None) -> None:
    refuse_if_dead(target)
    refuse_if_waiting([target, healer] if healer and healer != target else [target])
    if not target.dying:
        raise Refusal(f"First aid is for the dying, and {target.name} is {play.system.condition(target)}.")
    if healer and not play.system.is_conscious(healer):
        raise Refusal(f"{healer.name} is in no state to give first aid. Name a conscious healer.")
    die = play.die(_heal_skill(play, healer, bonus), face)
    success = die.total >= FIRST_AID_DC
    play.emit(FirstAid(who(target), who(healer) if healer else None, die, success))
    if healer:
        play.put(applying.after_a_roll(play, healer, die))
        target = play.get(target.id)
    if success:
        target = target.with_health(condition=InjuryState.STABLE)
    elif play.table.initiative_of(target) is None:
        target = due_saves.with_dying_save(play.system, target)
    saves.run(play, target)


def _heal_skill(play: Play, healer: Character | None, bonus: int | None) -> Breakdown:
    if healer is None:
        return Breakdown((Bonus(Stat.HEAL, bonus or 0),))
    if bonus is not None or figures.is_known(healer, Stat.HEAL):
        return play.total(healer, Stat.HEAL, bonus)
    # The dying cannot wait for a sheet to be filled in, so the card says what was assumed.
    total = play.total(healer, Stat.HEAL, 0)
    return total._replace(changes=(*total.changes, Bonus(Stat.HEAL, 0, source="Heal unknown")))


def strain(play: Play, character: Character) -> None:
    refuse_if_waiting([character])
    if not play.system.pays_for_strain(character):
        condition = play.system.condition(character)
        state = "ferocious, and pays nothing" if condition is InjuryState.DISABLED else condition
        raise Refusal(f"Only the disabled pay for a strenuous action, and {character.name} is {state}.")
    play.emit(Strained(who(character)))
    source = "a strenuous action"
    strained = due_saves.against(character, play.system.take(character, Wound(lethal=1, strain=True)), source)
    saves.run(play, replace(strained, cause=CauseOfDeath(1, source)))
