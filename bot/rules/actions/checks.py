"""Skill and ability checks: what can be tried, with what total, and the check that waits for its player."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import kinds, limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, Check
from bot.model.character import Character
from bot.model.die import Die, Way
from bot.model.effect_template import Flag
from bot.model.events.base import who
from bot.model.events.powers import Checked, Noted
from bot.model.settings import Roller
from bot.model.skills import EVERY_SKILL, SKILLS, WITH_SPECIALITIES, Skill
from bot.model.stats import CHECK_OF, Bonus, Stat
from bot.model.use import Pending, Use, User, Waits
from bot.parse import skills as skill_words
from bot.parse.figures import ABILITY_NAMES
from bot.rules.actions import able, rolling
from bot.rules.effects import applying
from bot.rules.injury.systems import InjurySystem
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.stats import abilities, figures, skills, totals
from bot.srd import monsters

_ABILITY_OF = {check: ability for ability, check in CHECK_OF.items()}
_IN_A_RAGE = (Stat.BALANCE, Stat.ESCAPE_ARTIST, Stat.INTIMIDATE, Stat.RIDE)
_MOST_WAITING = 3


class Listed(NamedTuple):
    what: Skill  # Its stat is a skill, or an ability's check.
    name: str
    total: int
    trained: bool


class Manner(NamedTuple):
    """How the die is come by, and who may know of it."""

    face: int | None = None
    take: int | None = None
    secret: bool = False
    at_once: bool = False  # Even where players roll their own, as when a GM presses their button.


def name_of(stat: Stat, speciality: str = "") -> str:
    if stat is Stat.ABILITY_CHECKS:
        return "Ability check"
    if stat in _ABILITY_OF:
        return kinds.ABILITY_NAMES[_ABILITY_OF[stat]].capitalize()
    return Skill(stat, speciality).name if stat in EVERY_SKILL else stat.replace("_", " ").capitalize()


def named(text: str, rollers: Sequence[Character] = ()) -> Skill:
    """An ability's short name wins over a skill that begins with it: Con is not Concentration."""
    typed = names.key(text).removesuffix(" check")
    if any(Skill(Stat.OTHER_SKILL, typed) in skills.typed(each) for each in rollers):
        return Skill(Stat.OTHER_SKILL, typed)
    return Skill(CHECK_OF[ABILITY_NAMES[typed]]) if typed in ABILITY_NAMES else skill_words.skill(typed)


def listed(system: InjurySystem, character: Character) -> list[Listed]:
    """Those that they can make now and whose totals are known: trained skills, the other skills, then abilities."""
    own = skills.on_the_sheet(character)
    others = [Skill(each) for each in SKILLS if not any(each is skill.stat for skill in own)]
    found = []
    for what in (*own, *others, *map(Skill, CHECK_OF.values())):
        check = Check(what.stat, speciality=what.speciality)
        if is_known(character, check) and not why_not(system, character, check):
            total = rolling.total_for(system, character, check).value
            found.append(Listed(what, name_of(what.stat, what.speciality), total, what in own))
    return found


def for_them(character: Character, check: Check) -> Check:
    """A bare Craft or Perform is the one on their sheet."""
    own = [each for each in skills.on_the_sheet(character) if each.stat is check.stat]
    if check.speciality or check.stat not in WITH_SPECIALITIES or not own:
        if check.stat is Stat.KNOWLEDGE and not check.speciality:
            raise Refusal("Say which Knowledge, in brackets: Knowledge (arcana).")
        return check
    if len(own) > 1 and all(each.speciality for each in own):
        raise Refusal(f"{character.name} has {names.listed(each.name for each in own)}. Say which.")
    return replace(check, speciality=own[0].speciality)


def is_known(character: Character, check: Check) -> bool:
    return figures.is_known(character, check.stat, speciality=check.speciality)


def why_not(system: InjurySystem, character: Character, check: Check) -> str | None:
    """The reason that they cannot make it, worded to follow their name."""
    name, rule = name_of(check.stat, check.speciality), SKILLS.get(check.stat)
    if character.dead or not system.is_conscious(character):
        return f"is {system.condition(character)}, and makes no check"
    if check.stat is Stat.OTHER_SKILL:
        return None
    if rule is None:
        nothing = abilities.is_nonability(character, _ABILITY_OF[check.stat])
        return f"has no {name} score" if nothing else None
    if is_known(character, check) and not skills.may_try(character, Skill(check.stat, check.speciality)):
        return f"has no ranks in {name}, which is for the trained only"[: limits.LABEL_LENGTH]
    if able.fails_outright(character, check.stat):
        return f"fails any {rule.name} check, being unable to {'see' if check.stat is Stat.SPOT else 'hear'}"
    patient = rule.ability in (Stat.CHA, Stat.DEX, Stat.INT) or check.stat is Stat.CONCENTRATION
    if patient and check.stat not in _IN_A_RAGE and character.has_flag(Flag.RAGING):
        return f"cannot use {rule.name} in a rage"
    return None


def call_for(play: Play, user: User, characters: Sequence[Character], check: Check, manner: Manner) -> None:
    """Of several, whoever cannot is passed over, and whoever rolls their own or lacks the total is left a button."""
    if manner.face and manner.take:
        raise Refusal(f"Taking {manner.take} rolls no die. Leave out d20 or take.")
    if manner.face and len(characters) > 1:
        raise Refusal("One die cannot serve several characters. Name one, or leave out d20.")
    refuse_if_waiting(characters)
    for character in characters:
        own = for_them(character, check)
        _refuse_unless_at_leisure(play, user, character, own, manner.take)
        reason, name = why_not(play.system, character, own), name_of(own.stat, own.speciality)
        if reason and len(characters) == 1:
            raise Refusal(f"{character.name} {reason}.")
        theirs = play.settings.who_rolls is Roller.PLAYERS and character.owner not in (None, user.id)
        if reason or (manner.secret and not is_known(character, own)):
            # Which ranks and scores an NPC has is not for the card of a check that everyone sees.
            if reason and character.npc and play.settings.hide_npc_stats and not manner.secret:
                reason = "cannot make that check"
            play.emit(Noted(who(character), reason or f"has no total for {name}"))
        elif not is_known(character, own) or (theirs and not character.npc and manner == Manner()):
            _ask(play, character, own)
        else:
            _make(play, character, own, manner, unaware=manner.secret and user.is_gm)


def _make(play: Play, character: Character, check: Check, manner: Manner, *, unaware: bool = False) -> None:
    """It answers a like check that was waiting. Someone who is `unaware` of it spends nothing on it."""
    if unaware:
        character = replace(character, effects=tuple(e for e in character.effects if Flag.ONE_ROLL not in e.flags))
    elif asked := next((each for each in _waiting(character) if _is_alike(_check_in(each), check)), None):
        character = replace(character, pending=tuple(each for each in character.pending if each is not asked))
        check = replace(_check_in(asked), extra=_check_in(asked).extra + check.extra)
    total = rolling.total_for(play.system, character, check)
    die = Die(manner.take, total.bonus, total.wounds, Way.TAKEN, total.changes) if manner.take else None
    die = die or play.die(total, manner.face)
    succeeded = None if check.dc is None else die.total >= check.dc
    made = Checked(who=who(character), stat=check.stat, die=die, dc=check.dc, succeeded=succeeded)
    play.emit(replace(made, speciality=check.speciality))
    if _has_unlisted_ranks(character, check):
        play.emit(Noted(who(character), "I have no skills for it, so no ranks are counted"))
    if not unaware:
        play.put(applying.after_a_roll(play, character, die))


def with_modifier(check: Check, modifier: int) -> Check:
    return replace(check, extra=(Bonus(check.stat, modifier, source="modifier"),) * bool(modifier))


def waiting(character: Character, stamp: int) -> Check | None:
    return next((_check_in(each) for each in _waiting(character) if each.stamp == stamp), None)


def keep_total(play: Play, character: Character, check: Check, total: int) -> Character:
    if check.stat in EVERY_SKILL:
        character = totals.with_skills(character, {Skill(check.stat, check.speciality): total})
    else:
        rest = Bonus(check.stat, total - totals.of_skill(character, Skill(check.stat)))
        character = replace(character, remainders=(*character.remainders, rest))
    return play.put(character)


def _has_unlisted_ranks(character: Character, check: Check) -> bool:
    """The SRD leaves a true dragon's skills to the GM."""
    row = monsters.index().exact(character.monster) if character.monster and check.stat in SKILLS else None
    if row is None or skills.is_trained(character, Skill(check.stat, check.speciality)):
        return False
    printed = monsters.figures_of(row)
    return not printed.get("skills") and bool(printed["abilities"].get("int"))


def _refuse_unless_at_leisure(play: Play, user: User, character: Character, check: Check, take: int | None) -> None:
    if take and check.stat is Stat.USE_MAGIC_DEVICE:
        raise Refusal(f"Nobody can take {take} on Use Magic Device.")
    if take and not user.is_gm and play.table.initiative_of(character):
        raise Refusal(f"{character.name} is in a fight, and cannot take {take} unless a GM does it for them.")


def _ask(play: Play, character: Character, check: Check) -> None:
    """Leaves their player a button. Play does not wait for it, and only the latest few are kept."""
    kept = [each for each in _waiting(character) if not _is_alike(_check_in(each), check)][1 - _MOST_WAITING :]
    others = (each for each in character.pending if each.waits is not Waits.CHECK)
    asked = Pending(Use(Action("", (check,)), (character.id,)), Waits.CHECK, play.stamp)
    play.put(replace(character, pending=(*others, *kept, asked)))
    dc = f" DC {check.dc}" * (check.dc is not None)
    play.emit(Noted(who(character), f"{name_of(check.stat, check.speciality)}{dc} to roll"))


def _waiting(character: Character) -> list[Pending]:
    return [each for each in character.pending if each.waits is Waits.CHECK]


def _check_in(pending: Pending) -> Check:
    check = pending.use.action.steps[0]
    if not isinstance(check, Check):
        raise Refusal("That check cannot go on. Use /check.")
    return check


def _is_alike(one: Check, other: Check) -> bool:
    return (one.stat, one.speciality) == (other.stat, other.speciality)
