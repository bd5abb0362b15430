"""From an option and what was typed to a use: its choice, and the weapon that it is meant for."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from operator import attrgetter

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, OnActor, Steps
from bot.model.character import Character
from bot.model.effect_template import EffectTemplate, Flag
from bot.model.use import Situation, Use, User
from bot.rules.actions import able, paying
from bot.rules.actions.option import Group, Option
from bot.rules.crafting.designs import Design
from bot.rules.effects import weapon_kinds
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.rules.stats import weapon_lines
from bot.srd import prices

BY_USE = tuple(each for each in Group if each not in (Group.ATTACK, Group.SPELL))
_ON = " on "


def found(options: Sequence[Option], actor: Character, text: str) -> Option:
    """Of two with one name, the one that is not spent."""
    distinct: dict[str, Option] = {}
    for each in sorted(options, key=attrgetter("spent")):
        distinct.setdefault(names.key(each.name), each)
    bare = {name.replace("'", ""): each for name, each in distinct.items()}
    if names.key(text) not in distinct and names.key(text) in bare:
        return bare[names.key(text)]
    cure = "Type in what to see what they have. A spell goes through /cast."
    return names.find(text, list(distinct.values()), attrgetter("name"), f"power of {actor.name}'s", cure)


def use(
    play: Play,
    option: Option,
    actor: Character,
    targets: Sequence[int],
    user: User,
    situation: Situation,
    choice: str | None,
) -> Use:
    """Refusals that do not depend on the choice come first, so that no menu is offered in vain."""
    if option.kind is not ActionKind.THROES:
        refuse_if_dead(actor)
    refuse_if_waiting([actor])
    if not situation.overruled and (reason := able.why_not(play.table, actor, option.kind)):
        raise Refusal(reason)
    if (
        option.group is Group.ITEM
        and actor.has_flag(Flag.ANTIMAGIC)
        and not (situation.overruled or _is_mundane(option))
    ):
        raise Refusal(f"{option.name} does nothing in an antimagic field. /effect remove takes {actor.name} out of it.")
    if option.spent:
        with suppress(ChoiceWanted):
            any_choice = next(iter(option.choices()), choice)
            paying.refuse_unless_affordable(play, option.use(actor, targets, user, situation, any_choice))
        raise Refusal(f"{actor.name} cannot use {option.name} now{f' ({option.detail})' * bool(option.detail)}.")
    action, choice, weapon = _with_its_weapon(option, choice)
    if effect := _for_a_weapon(action.steps):
        wielders = [play.get(each) for each in targets] or [actor]
        _check_the_weapon(effect, wielders, user, choice, weapon)
        situation = replace(situation, weapon=weapon)
    return option._replace(build=lambda _: action).use(actor, targets, user, situation)


def choices(option: Option, wielder: Character | None) -> Sequence[str]:
    """The option's own choices or, for a spell that goes on a weapon, the wielder's weapons."""
    if own := option.choices():
        return own
    effect = _for_a_weapon(option.build(None).steps) if wielder else None
    return _weapons(wielder, effect) if wielder and effect else ()


def _is_mundane(item: Option) -> bool:
    """Plain equipment, such as a flask of acid."""
    known = prices.known(item.name)
    return known is not None and isinstance(known.thing, Design) and not (known.thing.plus or ":" in item.name)


def _with_its_weapon(option: Option, typed: str | None) -> tuple[Action, str | None, str | None]:
    """The action, the choice and the weapon. Align weapon takes both at once, typed as good on longsword."""
    try:
        return option.build(typed), typed, None
    except Refusal:
        choice, _, weapon = (typed or "").rpartition(_ON)
        with suppress(Refusal):
            if weapon and _for_a_weapon((action := option.build(choice or None)).steps):
                return action, choice or None, names.label(weapon, "weapon")
        raise


@lru_cache(maxsize=64)
def _for_a_weapon(steps: Steps) -> EffectTemplate | None:
    for step in steps:
        if isinstance(step, ApplyEffect) and step.effect.needs_a_weapon:
            return step.effect
        if not isinstance(step, OnActor) and (effect := _for_a_weapon(step.inner)):
            return effect
    return None


def _check_the_weapon(
    effect: EffectTemplate, wielders: Sequence[Character], user: User, choice: str | None, weapon: str | None
) -> None:
    """Asks which weapon is meant, but never about another's NPC, since the menu would list its weapons."""
    strangers = [each for each in wielders if each.npc and not user.speaks_for(each.owner)]
    if weapon and strangers:
        raise Refusal(
            f"Only a GM can name a weapon of {strangers[0].name}'s. Leave it out, and the usual one is meant."
        )
    if weapon or strangers or len(wielders) > 1:
        return
    held = _weapons(wielders[0], effect)
    if sum(not weapon_kinds.is_unarmed(each) for each in held) > 1:
        offered = [f"{choice}{_ON}{each}" if choice else each for each in held]
        raise ChoiceWanted(f"{effect.name} is for one weapon: {names.listed(held, 'or')}.", offered)


def _weapons(wielder: Character, effect: EffectTemplate) -> list[str]:
    """A line for each weapon, which its thrown form does not repeat."""
    lines = [each for each in weapon_lines.of(wielder) if weapon_kinds.fits(effect, wielder, each.routine[0].name)]
    return list({each.routine[0].name: each.name for each in reversed(lines)}.values())[::-1]
