"""The Use tab, and what the Cast tab shares with it: an option's choices and targets."""

from collections.abc import Iterable, Sequence

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.model.action import Action, ActionKind, Reach, Special, every_step
from bot.model.character import Character
from bot.model.cost import SlotUse
from bot.model.use import Situation, Use
from bot.rules.actions import able, aiming, harm, special
from bot.rules.actions.available import available
from bot.rules.actions.option import Group, Option
from bot.rules.actions.perform import perform
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.magic import slots, using
from bot.views import components
from bot.views.panel import card, gist
from bot.views.panel.card import Shelf
from bot.views.panel.ids import Control, token
from bot.views.text import bold, plain
from cogs.actions.using import labelled
from cogs.panel.draft import Draft

_POTIONS, _ITEMS, _MANOEUVRES, _POWERS = "Potions", "Items", "Manoeuvres", "Features and powers"
_MOST_IN_A_PROMPT = 3
_SHELVES = {Group.ITEM: _ITEMS, Group.MANOEUVRE: _MANOEUVRES}


def fill(draft: Draft) -> None:
    actor, layout, table = draft.actor, draft.layout, draft.asker.table
    options = by_token(sorted(available(table, actor, *using.BY_USE), key=lambda each: not each.urgent))
    if not options:
        raise Refusal(able.why_not(table, actor, ActionKind.POWER) or f"{actor.name} has nothing to use.")
    if len(options) == 1:
        layout.settle(what=next(iter(options)))
    layout.add_shelves(_shelves(options.values()), "Everything else", card.MOST_MENUS)
    if option := options.get(layout.state.what):
        aim(draft, option, "Use")
    else:
        ask_again(draft, "Choose what to use.")


def by_token(options: Iterable[Option]) -> dict[str, Option]:
    """Of two with one name the first is meant, as it is by the commands."""
    found: dict[str, Option] = {}
    for each in options:
        found.setdefault(token(each.name), each)
    return found


def entry(option: Option) -> components.Option:
    return components.Option(labelled(option)[0], token(option.name))


def ask_again(draft: Draft, question: str) -> None:
    draft.layout.lines.append("That is no longer to be had. " * bool(draft.layout.state.what) + question)
    draft.layout.settle(what="")


def _shelves(options: Iterable[Option]) -> list[Shelf]:
    shelves: dict[str, list[components.Option]] = {name: [] for name in (_POWERS, _POTIONS, _ITEMS, _MANOEUVRES)}
    for each in options:
        shelves[_POTIONS if _is_a_potion(each) else _SHELVES.get(each.group, _POWERS)].append(entry(each))
    return [shelf for name, entries in shelves.items() for shelf in card.shelved(name, entries)]


def aim(draft: Draft, option: Option, verb: str) -> None:
    """Asks for each thing that is lacking in turn, and then offers the button."""
    layout = draft.layout
    choice = _ask(draft, Control.CHOICE, option.choices(), layout.state.choice)
    try:
        action = option.build(choice)
    except ChoiceWanted:
        layout.lines.append(f"{bold(option.name)} needs a choice from the menu below.")
        return
    if draft.asker.is_gm or not option.secret:
        layout.about = gist.lines(action)
    built = option._replace(build=lambda _: action)
    targets = _targets(draft, built, action)
    if targets is None:
        name = bold(option.name)
        question = f"whom {name} catches" if action.reach is Reach.AREA else f"the target of {name}"
        layout.lines.append(f"Choose {question}.")
        return

    def made(option: Option, choice: str | None) -> Use:
        aimed = [each.id for each in targets]
        return using.use(draft.trial, option, draft.actor, aimed, draft.asker.as_user, Situation(), choice)

    try:
        use = made(built, choice)
    except ChoiceWanted as wanted:
        if not (choice := _ask(draft, Control.WEAPON, wanted.choices, layout.state.weapon)):
            layout.lines.append(f"Choose the weapon that {bold(option.name)} is for.")
            return
        use = made(option, choice)
    draft.refuse_unless_possible(use)
    what = bold(option.name) + f" ({plain(choice or '')})" * bool(choice)
    whom = f" on {card.listed([each.name for each in targets])}" if targets else ""
    layout.lines.append(f"{verb} {what}{whom}{_terms(draft, option, action, targets)}.")
    layout.verb = f"{verb} {option.name}" if verb == "Cast" or option.group is Group.ITEM else option.name
    draft.change = lambda play: perform(play, use)


def _ask(draft: Draft, control: Control, choices: Sequence[str], chosen: str) -> str | None:
    choices = list(dict.fromkeys(choices))

    def option(each: str) -> components.Option:
        return components.Option(each[:1].upper() + each[1:], token(each), chosen=token(each) == chosen)

    prompt = f"{names.listed(choices, 'or')}?".capitalize() if 1 < len(choices) <= _MOST_IN_A_PROMPT else "Which one?"
    draft.layout.add_long(control, "Which weapon?" if control is Control.WEAPON else prompt, choices, option)
    return next((each for each in choices if token(each) == chosen), None)


def _terms(draft: Draft, option: Option, action: Action, targets: Sequence[Character]) -> str:
    resisted = not all(map(draft.is_a_friend, targets)) or harm.may_harm(action, draft.actor)
    parts = [f"DC {action.dc}"] * bool(action.dc and resisted and (draft.asker.is_gm or not option.secret))
    parts += (f"a {slots.ordinal(each.slot.level)}-level slot" for each in action.costs if isinstance(each, SlotUse))
    return f": {', '.join(parts)}" * bool(parts)


def _targets(draft: Draft, option: Option, action: Action) -> list[Character] | None:
    """Adds the menu of targets. Returns those chosen, or None while one is still needed."""
    actor, on_others = draft.actor, aiming.on_others(action)
    if action.reach is Reach.SELF or not on_others:
        return []
    rules = {each.rule for each in every_step(on_others) if isinstance(each, Special)}
    raising = action.reach is Reach.DEAD
    helping = raising or not (
        action.is_an_attack or "turn" in rules or "escape" in rules or any(harm.may_harm(s, actor) for s in on_others)
    )
    among = draft.candidates(helping=helping, dead=raising)
    if action.is_an_attack or "first aid" in rules:
        among = [each for each in among if each is not actor and (action.is_an_attack or each.dying)]
    elif not helping:
        among.sort(key=lambda each: each is actor)
    among = _possible(draft, action, among) if rules else among
    most = (len(on_others) if action.split else action.most_targets) or limits.CHARACTERS
    if action.is_an_attack and any(each.attack.bonuses for each in action.attack_rolls):
        most = 1
    proposed = [draft.known[each] for each in option.usual_targets if each in draft.known]
    if helping and not (proposed or raising):
        friends = (each for each in among if draft.is_a_friend(each) and each.id in draft.present and not each.hidden)
        proposed = [actor, *(each for each in friends if each is not actor)]
        if most == 1 and gist.heals(action) and not _is_a_potion(option):
            proposed = [max(proposed, key=lambda each: _need(draft, each))]
    targets = draft.aim(among, most, proposed)
    if not among and "escape" not in rules:
        raise Refusal(f"There is nobody for {option.name} now.")
    return targets if targets or len(on_others) < len(action.steps) or "escape" in rules else None


def _need(draft: Draft, friend: Character) -> tuple[bool, int]:
    """How badly they need healing. Secret damage does not count, or the proposal would give it away."""
    known = draft.scene.see(friend).sheet is not None
    return not draft.stands(friend), friend.health.damage * known


def _is_a_potion(option: Option) -> bool:
    return option.group is Group.ITEM and option.name.lower().startswith(("potion", "oil", "elixir"))


def _possible(draft: Draft, action: Action, among: Sequence[Character]) -> list[Character]:
    """Those on whom it can be tried, such as foes small enough to trip. With none, raises the first refusal."""
    found, refusals = [], []
    for each in among:
        try:
            use = Use(action, (each.id,), draft.asker.as_user, draft.actor.id)
            special.refuse_if_impossible(draft.trial, use, [each])
            found.append(each)
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals and not found and len(refusals) > (draft.actor in among):
        raise refusals[0]
    return found
