"""The Attack tab: a weapon, a target and tactics, proposed from last time."""

from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from bot.core import limits
from bot.core.refusal import Refusal
from bot.model.action import Action, ActionKind
from bot.model.character import Character
from bot.model.health import InjuryState
from bot.model.table import Table
from bot.model.use import Situation, Tactic
from bot.rules.actions import able, as_it_stands, building, tactics
from bot.rules.actions.available import available
from bot.rules.actions.option import Group
from bot.rules.actions.perform import perform
from bot.rules.character import saved_weapons
from bot.rules.combat import openings
from bot.rules.stats import cache_keys
from bot.views.components import MOST_OPTIONS, Option
from bot.views.panel import card, tactic_menu
from bot.views.panel.ids import Control, token
from bot.views.panel.tactic_menu import Picks
from bot.views.text import plain
from cogs.actions import tactic_options
from cogs.panel.draft import Draft, has_acted, unseen_for, up_for

_FULL, _SINGLE = ActionKind.FULL_ATTACK, ActionKind.ATTACK
_HABITS = (*tactics.OF_A_FULL_ATTACK, Tactic.TWO_HANDS)  # The rest depend on where everyone stands.
_ONE_BLOW = (Tactic.CHARGE, Tactic.OPPORTUNITY)
SETTLE_THE_KIND = (*tactics.OF_A_FULL_ATTACK, *_ONE_BLOW)
_CURE = "Use has what else they can do, and /weapon add saves a weapon."
_VERBS = {_FULL: "Full attack", _SINGLE: "Attack", ActionKind.COUP_DE_GRACE: "Coup de grace"}


class _Offers(NamedTuple):
    single: tactics.Offered
    full: tactics.Offered


def fill(draft: Draft) -> None:
    actor, layout, table = draft.actor, draft.layout, draft.asker.table
    bare = Table(settings=table.settings, fight=table.fight)
    actions = _actions(bare, actor)
    if not actions:
        raise Refusal(able.why_not(table, actor, _SINGLE) or f"{actor.name} has no weapon to use now. {_CURE}")
    action = actions.get(layout.state.what) or _proposed(actor, list(actions.values()))
    # Wounds that hinder nobody would only miss the cache.
    healthy = draft.trial.system.condition(actor) is InjuryState.HEALTHY
    offers, band = _offers(bare, cache_keys.sheet_of(actor) if healthy else actor, action.name), _band(draft)
    picks = _picks(draft, action, offers)
    kind = _kind(action, picks, offers)
    layout.settle(what=_key(action))  # So that taking off a charge brings back the full attack.
    action = next((each for each in actions.values() if (each.name, each.kind) == (action.name, kind)), action)
    layout.settle(extras=picks.as_number(), power=picks.power if offers.single.power else layout.state.power)
    layout.add_long(Control.WHAT, "Weapon", list(actions.values()), lambda each: _option(draft, each, each is action))

    among = [each for each in draft.candidates(helping=False) if each.id not in {one.id for one in band}]
    first, *others = action.attack_rolls
    targets = draft.aim(among, 1 if others or first.attack.bonuses else limits.CHARACTERS, _likely(draft, among))
    may_finish = bool(targets and first.attack.bonuses) and draft.trial.system.is_helpless(targets[0])
    offered = [each for each in Tactic if each in offers.single.tactics + offers.full.tactics]
    in_one_menu = len(layout.menus) == card.MOST_MENUS - 1
    if first.attack.bonuses:
        tactic_menu.add(
            layout,
            picks,
            offers.single._replace(tactics=tuple(offered)),
            first.attack,
            coup=may_finish or picks.coup,
            in_one_menu=in_one_menu,
        )
    if not targets:
        layout.lines.append("Choose a target." if among else "There is nobody to attack.")
        return

    situation = _situation(actor, picks, action, offers.single)
    made = [(each, *tactic_options.attack(each, action.name, kind, situation)) for each in band]
    aimed = [each.id for each in targets]
    uses = [building.attack_by(each, swings, aimed, draft.asker.as_user, how) for each, swings, how in made]
    for use in uses:
        draft.refuse_unless_possible(use)
    who = f", by {card.listed([each.name for each in band])}" * (len(band) > 1)
    how = ", ".join([plain(_written(draft, action)), *tactic_menu.said(picks, first.attack)])
    layout.lines.append(f"{_VERBS[kind]} on {card.listed([each.name for each in targets])}{who}: {how}.")
    layout.verb = _VERBS[kind] + (f": {targets[0].name}" if len(targets) == 1 else "")
    draft.change = lambda play: perform(play, *uses)


def _key(action: Action) -> str:
    return token((action.name, action.kind.value))


@lru_cache(maxsize=32)
def _actions(bare: Table, actor: Character) -> dict[str, Action]:
    """A weapon that they have dropped, or cannot use as they lie or are held, is left out."""
    found = {}
    for option in available(bare, actor, Group.ATTACK):
        action = option.build(None)
        with suppress(Refusal):
            if not able.why_not_so(bare, actor, openings.with_what_they_hold(action, actor), Situation()):
                found[_key(action)] = action
    return found


@lru_cache(maxsize=32)
def _offers(bare: Table, actor: Character, name: str) -> _Offers:
    """A tactic such as a rapid shot makes a full attack of what would have none."""
    weapon, full = saved_weapons.named(actor, name), tactics.Offered((), 0, 0)
    with suppress(Refusal):  # Too many attacks at once.
        full = tactics.offered(bare, actor, building.attack(weapon, _FULL))
    return _Offers(tactics.offered(bare, actor, building.attack(weapon)), full)


def _proposed(actor: Character, actions: Sequence[Action]) -> Action:
    """Their usual weapon, as a full attack unless they chose a single blow last time. A charge is no such choice."""
    last, usual = actor.last_attack, saved_weapons.usual(actor).name
    kind = _FULL if last.full or not set(_ONE_BLOW).isdisjoint(last.tactics) else _SINGLE
    return min(actions, key=lambda each: (each.name != usual, each.kind is not kind))


def _picks(draft: Draft, action: Action, offers: _Offers) -> Picks:
    """The tactics chosen, or else their habits, less any that this weapon does not allow."""
    actor, state = draft.actor, draft.layout.state
    habits = tuple(each for each in actor.last_attack.tactics if each in _HABITS and action.name == actor.last_weapon)
    picks = Picks(habits) if state.extras is None else Picks.from_number(state.extras)
    return picks._replace(
        tactics=tuple(each for each in picks.tactics if each in offers.single.tactics + offers.full.tactics),
        power=min(actor.power_attack if state.power is None else state.power, offers.single.power),
        expertise=min(picks.expertise, offers.single.expertise),
    )


def _kind(action: Action, picks: Picks, offers: _Offers) -> ActionKind:
    if picks.coup:
        return ActionKind.COUP_DE_GRACE
    if any(each not in offers.single.tactics for each in picks.tactics):
        return _FULL
    return _SINGLE if any(each not in offers.full.tactics for each in picks.tactics) else action.kind


def _situation(actor: Character, picks: Picks, action: Action, offered: tactics.Offered) -> Situation:
    return Situation(
        tactics=picks.tactics,
        power=picks.power if offered.power and (picks.power or actor.power_attack) else None,
        expertise=picks.expertise,
        flat_footed=picks.flat_footed,
        nonlethal=not action.attack_rolls[0].attack.nonlethal if picks.other_damage else None,
    )


def _band(draft: Draft) -> list[Character]:
    """Monsters of one kind who share the turn attack together, unless some are left out."""
    actor, asker, layout = draft.actor, draft.asker, draft.layout
    up = unseen_for(asker) if actor.hidden else up_for(asker) if actor.npc or actor.summoned else []
    alike = [each for each in up if (each.monster, each.weapons, each.npc) == (actor.monster, actor.weapons, actor.npc)]
    alike = [each for each in alike if not (each.waiting or able.why_not(asker.table, each, _SINGLE))]
    if len(alike) < 2 or actor not in alike:
        layout.settle(band="")
        return [actor]
    named = {each.id for each in draft.unpack(layout.state.band)}
    fresh = [each for each in alike if each.hidden or not has_acted(asker, each)]
    band = [each for each in alike if each.id in named] or fresh or [actor]
    chosen = {each.id for each in band}
    layout.settle(band=draft.pack(band))
    layout.add_long(
        Control.BAND,
        "Who attacks",
        alike,
        lambda each: card.of_a_character(draft.scene.see(each), chosen),
        MOST_OPTIONS,
    )
    return band


def _likely(draft: Draft, among: Sequence[Character]) -> list[Character]:
    """Their last target or else the only foe, if still standing."""
    standing = [each for each in among if each.id in draft.present and not each.hidden and draft.stands(each)]
    foes = [each for each in standing if not draft.is_a_friend(each)]
    return [each for each in standing if each.id == draft.actor.last_attack.target] or foes * (len(foes) == 1)


def _written(draft: Draft, action: Action) -> str:
    """Longsword +11/+6, or Claw +9/+9 and Bite +4. Tactics and Power Attack, which are chosen apart, are left out."""
    swings = as_it_stands.swings(draft.trial.system, draft.actor, action, Situation(power=0))
    strikes = groupby(swings, lambda each: each.name)
    parts = (f"{name} {'/'.join(f'{n:+}' for each in same for n in each.bonuses)}".strip() for name, same in strikes)
    return " and ".join(parts)


def _option(draft: Draft, action: Action, chosen: bool) -> Option:
    whole = action.name if action.name.lower() != action.attack_rolls[0].attack.name.lower() else ""
    kind = "Full attack" if action.kind is _FULL else "One attack"
    return Option(_written(draft, action), _key(action), " · ".join(filter(None, (kind, whole))), chosen)
