"""The Cast tab: spells by level, and metamagic."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.character import Character
from bot.model.spell import Spell
from bot.model.table import Table
from bot.rules.actions import able
from bot.rules.actions.option import Option
from bot.rules.magic import casting, choosing_slots, shaping, slots
from bot.rules.magic.metamagic import Metamagic
from bot.rules.magic.shaping import Shaping
from bot.rules.stats import cache_keys, feats
from bot.srd import spells
from bot.views import components
from bot.views.components import MOST_OPTIONS, Button
from bot.views.panel import card
from bot.views.panel.card import NOTHING, Layout, Shelf
from bot.views.panel.ids import Control
from cogs.panel import using
from cogs.panel.draft import Draft

_LEVELS = {slots.label(level): f"Level {level}" for level in range(shaping.HIGHEST_LEVEL, -1, -1)}
_FEW_LEVELS = 3  # So many get a menu each. With more, one menu chooses the level.
_PREPARED, _INNATE = "Prepared", "Spell-like abilities"


class _Book(NamedTuple):
    options: dict[str, Option]  # For their names alone, since they were made from the sheet without its wounds.
    shelves: list[Shelf]


def fill(draft: Draft) -> None:
    actor, layout, table = draft.actor, draft.layout, draft.asker.table
    if not casting.has_any(actor):
        raise Refusal(f"{actor.name} has no spells.")
    if reason := able.why_not(table, actor, ActionKind.SPELL):
        raise Refusal(reason)
    book = _book(replace(cache_keys.sheet_of(actor), magic=actor.magic), table.spells)
    if not book.options:
        raise Refusal(
            f"{actor.name} has no spell left to cast. /spell list shows why, and a night's rest brings slots back."
        )
    layout.add_shelves(book.shelves, "Another level", _FEW_LEVELS if len(book.shelves) <= _FEW_LEVELS else 1)
    listed = book.options.get(layout.state.what)
    if listed is None:
        using.ask_again(draft, "Choose a spell.")
        return
    name, prepared_as = casting.settled(table, actor, listed.name)
    added = shaping.from_number(layout.state.extras or 0)
    shaped = prepared_as.with_that_of(added)._replace(higher_slot=True)
    try:
        option = casting.option(table, actor, name, shaped)
        written = " ".join(word for feat, (word, _) in shaping.FEATS.items() if feat in added.feats)
        using.aim(draft, option._replace(name=shaping.in_a_name(written, listed.name)), "Cast")
    finally:
        # These stay after a refusal, so that what caused it can be taken off again.
        if table.fight:
            _offer_to_cast_defensively(layout, added)
        if not prepared_as.feats and (spell := spells.exact(name, table.spells)):
            options = [components.Option("No metamagic", NOTHING)] * bool(added.feats)
            layout.add(Control.EXTRAS, "Metamagic", options + list(_metamagic(actor, spell, added)), MOST_OPTIONS)


def _offer_to_cast_defensively(layout: Layout, added: Shaping) -> None:
    if added.defensively:
        layout.lines.append("Defensively: it provokes no attack, but is lost if Concentration fails.")
    toggled = added._replace(defensively=not added.defensively).as_number()
    state = replace(layout.state, extras=toggled, control=Control.SHOW, row=0)
    layout.buttons.append(Button("Not defensively" if added.defensively else "Defensively", state))


def metamagic_in(values: list[str], before: int) -> int:
    """With Heighten ticked at two levels, the newly ticked one is meant."""
    earlier = shaping.from_number(before)
    found, was = Shaping(defensively=earlier.defensively), earlier.height
    for each in sorted((shaping.read(each) for each in values if NOTHING not in values), key=lambda s: s.height == was):
        found = found.with_that_of(each)
    return found.as_number()


@lru_cache(maxsize=16)
def _book(actor: Character, defined: tuple[Spell, ...]) -> _Book:
    every = casting.options(Table(spells=defined), actor, higher_slots=True)
    options = using.by_token(each for each in every if not each.spent)
    if len(options) <= MOST_OPTIONS:
        return _Book(options, card.shelved("Spell", list(map(using.entry, options.values()))))
    prepared = {shaping.in_a_name(each.metamagic, each.spell) for each in actor.magic.prepared}
    shelves: dict[str, list[components.Option]] = {name: [] for name in (_PREPARED, _INNATE, *_LEVELS.values())}
    for each in options.values():
        entry = using.entry(each)
        shelves[_LEVELS.get(each.detail.partition(" ")[0], _INNATE)].append(entry)
        shelves[_PREPARED] += [entry] * (each.name in prepared)
    return _Book(options, [shelf for name, entries in shelves.items() for shelf in card.shelved(name, entries)])


def _metamagic(actor: Character, spell: Spell, chosen: Shaping) -> Iterator[components.Option]:
    """Each feat of theirs that a slot could pay for by itself."""
    for feat in (each for each in shaping.FEATS if feats.has_feat(actor, f"{each.capitalize()} Spell")):
        for height in range(1, shaping.HIGHEST_LEVEL + 1) if feat is Metamagic.HEIGHTEN else (0,):
            alone = Shaping(frozenset({feat}), height, higher_slot=True)
            try:
                shaping.refuse_unless_allowed(actor, spell, alone)
                slot = slots.ordinal(choosing_slots.source(actor, spell, alone).slot.level)
            except Refusal:
                continue
            value = feat + f" to {slots.ordinal(height)}" * bool(height)
            is_chosen = feat in chosen.feats and height in (0, chosen.height)
            yield components.Option(value.capitalize(), value, f"By itself, a {slot}-level slot", is_chosen)
