"""From a press to the next panel, or to the change that it commits."""

from collections.abc import Sequence

from bot.app.permissions import Permissions
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.rules.actions.available import available
from bot.rules.actions.option import Group
from bot.rules.play import Play, refuse_if_dead, refuse_if_waiting
from bot.runtime.hidden_turns import cues_at
from bot.views.character import sheet
from bot.views.combat import fight, hidden_turn
from bot.views.components import Button
from bot.views.injury import status
from bot.views.panel import card, ids, tactic_menu, ways_in
from bot.views.panel.card import MORE, Layout
from bot.views.panel.ids import Control, OpenPanel, Panel, Tab, token
from bot.views.panel.tactic_menu import Picks
from bot.views.reply import Reply
from bot.views.text import plain
from cogs.panel import attacking, casting, checking, using
from cogs.panel.draft import Draft, has_acted, unseen_for, up_for
from cogs.shared.answers import Answered

_TABS = {Tab.ATTACK: attacking.fill, Tab.CAST: casting.fill, Tab.USE: using.fill, Tab.CHECK: checking.fill}
_MOST_URGENT = 4


def opened(asker: Permissions, pressed: OpenPanel) -> Reply:
    if pressed.character:
        return shown(asker, Panel(pressed.character, pressed.tab))
    if pressed.tab is Tab.HOME:
        theirs = _theirs(asker)
        return shown(asker, Panel(theirs[0].id)) if theirs else sheet.nobody_yet()
    up = up_for(asker)
    return shown(asker, Panel(up[0].id, pressed.tab)) if up else card.not_their_turn(asker.scene.acting)


def shown(asker: Permissions, state: Panel, note: str = "") -> Reply:
    return _drawn(_drafted(asker, state), note)


def after(asker: Permissions, actor: int) -> Reply:
    """The panel after an action: for the next of a group who has yet to act, or else the same character."""
    up = [each for each in up_for(asker) if not each.dead]
    if up and any(each.id == actor for each in up) and not has_acted(asker, up[0]):
        actor = up[0].id
    here = any(each.id == actor for each in asker.known)
    return shown(asker, Panel(actor), "✅ Done.") if here else opened(asker, OpenPanel())


def commit(play: Play, asker: Permissions, state: Panel) -> bool | None:
    """Does just what the panel showed, or else draws it again. Returns whether the result is private."""
    draft = _drafted(asker, state)
    if state.seen != _seen(draft, state):
        why = f"{plain(draft.actor.name)} has acted since, or the turn has moved on, so that press spent nothing."
        raise Answered(shown(asker, Panel(state.actor), f"⚠️ {why}"))
    if draft.change is None or draft.layout.state != state:
        raise Answered(_drawn(draft, "⚠️ Things have changed, so that press spent nothing."))
    private = draft.change(play)
    # A check, or an action that waits for leave, does not mark its actor, so a second press would repeat it.
    for each in draft.unpack(state.band) or [draft.actor]:
        if (now := play.table.character(each.id)) and now.acted != play.stamp:
            play.put(replace(now, acted=play.stamp))
    return private


def chosen(asker: Permissions, state: Panel, values: Sequence[str], offered: Sequence[str]) -> Panel:
    """The state after a choice from a menu, which had those values on offer."""
    control, picked = state.control, [each for each in values if each != MORE]
    if MORE in values:
        state = replace(state, paged=control, page=state.page * (state.paged is control) + 1)
    if not picked:
        return state
    match control:
        case Control.ACTOR:
            return Panel(int(picked[0]))
        case Control.SHELF:
            return replace(state, shelf=int(picked[0]))
        case Control.WHAT if state.tab is Tab.ATTACK:
            return _with_another_weapon(state, picked[0])
        case Control.WHAT:
            return Panel(state.actor, state.tab, what=picked[0], shelf=state.shelf)
        case Control.CHOICE:
            return replace(state, choice=picked[0], weapon="")
        case Control.WEAPON:
            return replace(state, weapon=picked[0])
        case Control.TARGETS:
            return replace(state, targets=_with_other_pages(asker, state.targets, picked, offered))
        case Control.BAND:
            return replace(state, band=_with_other_pages(asker, state.band, picked, offered))
        case Control.EXTRAS if state.tab is Tab.CAST:
            return replace(state, extras=casting.metamagic_in(picked, state.extras or 0))
        case _:
            picks = Picks.from_values(picked, Picks.from_number(state.extras or 0)._replace(power=state.power or 0))
            state = replace(state, power=picks.power) if tactic_menu.holds_power(offered) else state
            return replace(state, extras=picks.as_number()) if control is Control.EXTRAS else state


def _with_another_weapon(state: Panel, what: str) -> Panel:
    """Tactics that settle whether it is a full attack would overrule the choice, so they go."""
    picks = Picks.from_number(state.extras or 0)
    kept = tuple(each for each in picks.tactics if each not in attacking.SETTLE_THE_KIND)
    return replace(state, what=what, extras=picks._replace(tactics=kept).as_number())


def _with_other_pages(asker: Permissions, before: str, picked: Sequence[str], offered: Sequence[str]) -> str:
    """Keeps those ticked on the menu's other pages. New picks go first, so that a limit drops the old."""
    among = [each.id for each in asker.known]
    kept = [each for each in ids.unpack(before, among) if str(each) not in offered]
    return ids.pack([*map(int, picked), *kept], among)


def _theirs(asker: Permissions) -> list[Character]:
    """Everyone whom the member may play, the likeliest first."""
    unseen, fight = unseen_for(asker), asker.table.fight
    fighting = {entry.character for entry in fight.present} if fight else set()
    rest = sorted(
        filter(asker.controls, asker.known),
        key=lambda c: (c.dead, c.owner not in (None, asker.user), c.id not in fighting),
    )
    first = (*unseen, *up_for(asker), *filter(None, [asker.active]))
    return list({each.id: each for each in (*first, *rest)}.values())


def _drafted(asker: Permissions, state: Panel) -> Draft:
    draft = Draft(asker, asker.require_control(asker.by_id(state.actor)), Layout(state))
    try:
        refuse_if_dead(draft.actor)
        refuse_if_waiting([draft.actor])
        if state.tab is not Tab.HOME:
            _TABS[state.tab](draft)
    except Refusal as refusal:
        draft.layout.refuse(refusal)
    return draft


def _seen(draft: Draft, state: Panel) -> str:
    return token((draft.scene.turn, [each.acted for each in (draft.actor, *draft.unpack(state.band))]))


def _drawn(draft: Draft, note: str) -> Reply:
    layout, actor, asker = draft.layout, draft.actor, draft.asker
    seen, tab = draft.scene.see(actor), layout.state.tab
    layout.settle(seen=_seen(draft, layout.state))
    layout.buttons += status.save_buttons([seen])
    if tab is not Tab.USE or not layout.state.what:
        layout.buttons += _urgent(draft)
    is_up, is_unseen = actor in up_for(asker), actor.hidden and actor in unseen_for(asker)
    if tab is Tab.HOME:
        _add_home(draft, is_up=is_up, is_unseen=is_unseen)
    out_of_turn = asker.table.initiative_of(actor) and not (is_up or is_unseen)
    again = is_up and tab is not Tab.HOME and has_acted(asker, actor)
    notes = [note] * bool(note) + ["*It is not their turn.*"] * bool(out_of_turn)
    return card.drawn(layout, seen, notes + ["*They have acted this turn.*"] * again)


def _urgent(draft: Draft) -> list[Button]:
    options = available(draft.asker.table, draft.actor, Group.EFFECT, Group.MANOEUVRE, Group.POWER)
    names = list(dict.fromkeys(each.name for each in options if each.urgent))[:_MOST_URGENT]
    return [Button(each, Panel(draft.actor.id, Tab.USE, what=token(each))) for each in names]


def _add_home(draft: Draft, *, is_up: bool, is_unseen: bool) -> None:
    layout, actor, scene = draft.layout, draft.actor, draft.scene
    tabs = ways_in.tabs(scene.see(actor))
    layout.buttons += (Button(each.name.capitalize(), Panel(actor.id, each)) for each in tabs)
    if not (tabs or layout.lines) and draft.stands(actor):
        layout.lines.append("Their sheet has nothing to offer yet. `/weapon add` and `/character edit` fill it in.")
    if len(theirs := _theirs(draft.asker)) > 1:
        others = [each for each in theirs if each is not actor]
        layout.add_long(Control.ACTOR, "Play someone else", others, lambda c: card.of_a_character(scene.see(c), ()))
    if is_unseen:
        layout.buttons += hidden_turn.open_button(cues_at(draft.asker.table))
    elif is_up and scene.turn is not None:
        layout.buttons.append(fight.next_turn(scene.turn))
