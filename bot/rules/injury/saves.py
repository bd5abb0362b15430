"""Making the saves that are due, waiting for those that a player answers, and going on with what follows each."""

from collections.abc import Sequence
from typing import Any

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import SavingThrow
from bot.model.character import CauseOfDeath, Character, StaminaUse
from bot.model.die import Die
from bot.model.effect import Effect
from bot.model.events.base import who
from bot.model.events.combat import EffectEnded
from bot.model.events.injury import Saved
from bot.model.events.roster import Edited
from bot.model.events.table import Postponed, Warned
from bot.model.settings import Roller
from bot.model.stats import SAVES, SaveKind, Stat
from bot.model.use import Use
from bot.rules.actions import runner
from bot.rules.damage import protections
from bot.rules.effects import applying
from bot.rules.injury import due_saves, stamina, upkeep
from bot.rules.injury.due_saves import can_spend, without_idle_checks
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.powers.monsters import reactions
from bot.rules.stats import figures, totals


class BonusWanted(Refusal):
    """A spell has called for a save that the sheet lacks."""


def made_so_far(
    play: Play, character: Character, *, unasked: bool = False, last: Saved | None = None
) -> tuple[Character, Saved | None]:
    """Makes due saves until none is left or one must wait for its player. Returns the last that was made too."""
    character = without_idle_checks(character)
    while character.waiting or character.health.turn_begins:
        _warn_once(play, character)
        if not character.waiting:
            character = upkeep.begin_turn(play, character)
        elif can_spend(play.system, character) and stamina.spends_unasked(character):
            character, last = _make(play, character, None)
        elif not lacks_the_bonus(character) and (unasked or not _waits(play, character)):
            character, last = _make(play, character, _die(play, character))
        else:
            break
    return character, last


def run(play: Play, character: Character, *, unasked: bool = False, last: Saved | None = None) -> Character:
    """Makes the saves that need not wait, keeps the character, and reports where that leaves them."""
    character, last = made_so_far(play, character, unasked=unasked, last=last)
    if character.dead and not play.get(character.id).dead:
        character = reactions.at_death(play, character)
    died = character.dead and not play.get(character.id).dead
    character = play.put(character)
    if character.waiting or not (last and last.check.kind is SaveKind.PLAIN):
        play.report(character)
    if died:
        play.bury(character, last if last and last.margin < 0 else None)
    return character


def answer_as_asked(play: Play, saver: Character, use: Use) -> None:
    """A plain save that is asked of someone who has one waiting is the answer to that, if it is of that kind."""
    [asked], waiting = use.action.steps, saver.health.due[0]
    assert isinstance(asked, SavingThrow)
    # A DC need not be given, and a secret one is not to be found by guessing at it.
    if asked.stat is not waiting.stat or (asked.dc and (asked.dc != waiting.dc or waiting.secret)):
        refuse_if_waiting([saver])
    answer(play, saver, face=next(iter(use.situation.faces), None), modifier=use.situation.modifier)


def lacks_the_bonus(character: Character) -> bool:
    return character.waiting and not figures.is_known(character, character.health.due[0].stat)


def answer_with_the_bonus(play: Play, character: Character, bonus: int) -> None:
    """The sheet keeps it, so they are asked once."""
    stat = character.health.due[0].stat
    given: dict[str, Any] = {stat.value: bonus}
    answer(play, totals.entered(character, **given))
    play.emit(Edited(who(character), ((stat.value, f"{bonus:+}"),)))


def is_waiting_for(character: Character, stat: Stat) -> bool:
    return character.waiting and character.health.due[0].stat is stat


def answer(
    play: Play,
    character: Character,
    *,
    face: int | None = None,
    spend: int = 0,
    modifier: int = 0,
    the_rest: bool = False,
) -> None:
    """A player's answer to the save that is waiting or, outside a fight, to the one that time would bring."""
    refuse_if_dead(character)
    if not character.waiting:
        character = _next_save(play, character)
        if not character.waiting:
            run(play, character)
            return
    last = None
    for spent in range(spend):
        _refuse_unless_spendable(play, character, spent)
        character, last = _make(play, character, None)
    if face is not None and not character.waiting:
        raise Refusal("That Stamina covers every check, so the die would go unused. Leave out d20.")
    if face is not None or not spend:
        character, last = _make(play, character, _die(play, character, face, modifier))
    run(play, character, unasked=the_rest, last=last)


def refuse_if_stale(character: Character | None, stamp: int) -> Character:
    """The character, if the save that a button names is still theirs to make."""
    if character is None or character.stamp != stamp or not (character.waiting or character.dying):
        raise Refusal("That save has already been answered or cancelled. /party has any that are waiting.")
    return character


def answer_dose(play: Play, character: Character, stamp: int) -> None:
    """The second save against the poison that a button names."""
    doses = [dose for dose in character.doses if dose.pending and dose.pending.stamp == stamp]
    if character.dead or not doses:
        raise Refusal("That has run its course. /party has any saves that are still to come.")
    refuse_if_waiting([character])
    _refuse_dose_in_a_fight(play, character)
    _answer_what_came(play, _a_minute_on(play, character, doses))


def _answer_what_came(play: Play, character: Character) -> None:
    if character.waiting:
        answer(play, character)
    else:
        run(play, character)


def make_owed(play: Play, character: Character) -> Character:
    return run(play, due_saves.with_owed_due(character)) if character.health.owed else character


def clear_debts(play: Play, characters: Sequence[Character]) -> list[Character] | None:
    """Owed checks come first. Returns the characters after them, or None if one has to wait for a player."""
    settled = [make_owed(play, character) for character in characters]
    if any(character.waiting for character in settled):
        play.emit(Postponed())
        return None
    return settled


def _next_save(play: Play, character: Character) -> Character:
    if character.health.owed:
        raise Refusal(f"{character.name}'s checks come at the start of their turn. Go on with /combat next.")
    if character.doses and not character.dying:
        _refuse_dose_in_a_fight(play, character)
        return _a_minute_on(play, character, character.doses[:1])
    if not character.dying:
        raise Refusal(f"{character.name} has no save to make. For any other Fortitude save, use /save.")
    if play.table.initiative_of(character):
        raise Refusal(f"In a fight, {character.name}'s dying save comes on their turn. Go on with /combat next.")
    return due_saves.with_dying_save(play.system, character)


def _a_minute_on(play: Play, character: Character, doses: Sequence[Effect]) -> Character:
    """Outside a fight, the second save comes when it is asked for. What the first brought for that minute is over."""
    waited = {dose.pending.stamp: dose.rounds or 0 for dose in doses if dose.pending}
    over = [each for each in character.effects if each.rounds and each.rounds <= waited.get(each.stamp, 0)]
    for effect in over:
        play.emit(EffectEnded(who(character), effect.name))
    return runner.when_time_is_up(play, character, [*over, *doses])


def _refuse_dose_in_a_fight(play: Play, character: Character) -> None:
    if play.table.initiative_of(character):
        raise Refusal(f"In a fight, what is still to come for {character.name} comes when its rounds are up.")


def _waits(play: Play, character: Character) -> bool:
    if character.hidden:
        return False
    if can_spend(play.system, character) and character.stamina_use is StaminaUse.ASK:
        return True
    return play.settings.who_rolls is Roller.PLAYERS and not character.npc and character.health.due[0].sides == 20


def _warn_once(play: Play, character: Character) -> None:
    if not play.table.warned and character.health.faces_death and not character.hidden:
        play.update(warned=True)
        play.emit(Warned(play.settings.system))


def _die(play: Play, character: Character, entered: int | None = None, modifier: int = 0) -> Die:
    check = character.health.due[0]
    if lacks_the_bonus(character):
        raise BonusWanted(
            f"{character.name}'s {SAVES[check.stat]} is unknown. Press Roll in /party, which asks for it."
        )
    if entered is not None and check.sides != 20:
        raise Refusal("Stabilising is a d%, which the bot always rolls. Leave out d20.")
    return play.die(due_saves.total_for(play.system, character, check, modifier), entered, check.sides)


def _make(play: Play, character: Character, die: Die | None) -> tuple[Character, Saved]:
    check = character.health.due[0]
    character, margin = due_saves.step(play.system, character, die), due_saves.margin_of(check, die)
    saved = Saved(who(character), replace(check, count=1).as_told(), die, margin, play.system.condition(character))
    play.emit(saved)
    if die and die.changes:
        character = applying.after_a_roll(play, character, die)
    if character.dead and check.kind in (SaveKind.DEATH, SaveKind.MASSIVE, SaveKind.COUP_DE_GRACE):
        unseen = check.secret and check.kind is SaveKind.DEATH  # Hit points that went with an NPC's Constitution.
        character = replace(character, cause=CauseOfDeath(0 if unseen else check.damage, check.source))
    elif check.pending:
        character = runner.after_the_save(play, character, check.pending, succeeded=margin >= 0)
        character = _without_saves_now_needless(character)
    return without_idle_checks(character), saved


def _without_saves_now_needless(character: Character) -> Character:
    """One claw's fear may leave them proof against that of the next, whose save was called for already."""
    due = character.health.due
    kept = tuple(e for e in due if not (e.pending and protections.immunity_to(character, e.pending.use.action)))
    return character if len(kept) == len(due) else character.with_health(due=kept)


def _refuse_unless_spendable(play: Play, character: Character, spent: int) -> None:
    if not character.waiting:
        raise Refusal(f"{character.name} has only {spent} to answer. Spend no more Stamina than that.")
    if not play.system.stamina_left(character):
        raise Refusal(f"{character.name} has {f'only {spent}' if spent else 'no'} Stamina to spend. Roll instead.")
    if character.health.due[0].kind is not SaveKind.TRAUMA:
        raise Refusal("Stamina buys only Trauma checks. Roll instead.")
    if not can_spend(play.system, character):
        raise Refusal(f"{character.name} was caught flat-footed and cannot spend Stamina on that. Roll instead.")
