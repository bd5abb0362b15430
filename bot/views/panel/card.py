"""The panel as a message: its menus, paged where they are long, and its one button that commits."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeVar

import discord

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.views.components import LONGEST_ID, LONGEST_OPTION, MOST_BUTTONS, MOST_OPTIONS, ROW, Button, Menu, Option
from bot.views.injury import status
from bot.views.panel.ids import Control, OpenPanel, Panel, Tab
from bot.views.refusal import refused
from bot.views.reply import Reply, card
from bot.views.text import bold, clipped, plain
from bot.views.visibility import Seen, masks

MORE, NOTHING = "»", "–"  # Values that no token can be.
MOST_MENUS = 4
_LONGEST_BUTTON = 38
_ICONS = {Tab.HOME: "🎲", Tab.ATTACK: "⚔️", Tab.CAST: "✨", Tab.USE: "🎒", Tab.CHECK: "🎯"}
_Entry = TypeVar("_Entry")


class Shelf(NamedTuple):
    """As much of a long list as one menu holds."""

    name: str
    options: Sequence[Option]


@dataclass
class Layout:
    """A panel being put together. Its controls are made last, so that each holds the state as it ended up."""

    state: Panel
    menus: list[tuple[Control, str, Sequence[Option], int]] = field(default_factory=list)
    buttons: list[Button] = field(default_factory=list)
    lines: list[str] = field(default_factory=list)
    about: list[str] = field(default_factory=list)  # What the chosen thing does.
    verb: str = ""  # On the button that commits, once there is something to commit.

    def settle(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def add(self, control: Control, prompt: str, options: Sequence[Option], most: int = 1) -> None:
        self.add_long(control, prompt, options, lambda each: each, most)

    def add_long(
        self,
        control: Control,
        prompt: str,
        entries: Sequence[_Entry],
        option: Callable[[_Entry], Option],
        most: int = 1,
    ) -> None:
        """A menu that is paged past 25 entries. `option` is slow, so it is called only for the page shown."""
        if len(entries) <= MOST_OPTIONS:
            options = list(map(option, entries))
        else:
            size = MOST_OPTIONS - 1
            count = -(-len(entries) // size)
            page = self.state.page % count if self.state.paged is control else 0
            options = list(map(option, entries[page * size :][:size]))
            options.append(Option("More…", MORE, f"This is page {page + 1} of {count}"))
            most += most > 1  # Turning the page takes nobody's place.
        if options:
            self.menus.append((control, prompt, options, min(most, len(options))))

    def add_shelves(self, shelves: Sequence[Shelf], prompt: str, at_once: int) -> None:
        """A menu for each shelf or, past `at_once`, one to pick the shelf. After a choice only its shelf stays."""
        if holding := next((s for s in shelves if any(o.value == self.state.what for o in s.options)), None):
            self.add(
                Control.WHAT, holding.name, [o._replace(chosen=o.value == self.state.what) for o in holding.options]
            )
            if len(shelves) > 1:
                self.buttons.append(
                    Button("Choose another", Panel(self.state.actor, self.state.tab, shelf=self.state.shelf))
                )
            return
        if len(shelves) > at_once:
            start = self.state.shelf % len(shelves)
            self.add(Control.SHELF, prompt, [Option(each.name, str(place)) for place, each in enumerate(shelves)])
            shelves = shelves[start:][: max(1, at_once - 1)]
        for each in shelves:
            self.add(Control.WHAT, each.name, each.options)

    def refuse(self, refusal: Refusal) -> None:
        self.lines.append(f"🚫 {clipped(plain(str(refusal)), 600)}")


def shelved(name: str, options: Sequence[Option]) -> list[Shelf]:
    """A list that needs several shelves is put in order, and each is named for its ends."""
    if len(options) <= MOST_OPTIONS:
        return [Shelf(name, options)] * bool(options)
    ordered = sorted(options, key=lambda each: each.label.lower().split(" · "))
    size = -(-len(ordered) // -(-len(ordered) // MOST_OPTIONS))
    parts = (ordered[start : start + size] for start in range(0, len(ordered), size))
    return [Shelf(f"{name}: {_first_words(part[0])} to {_first_words(part[-1])}", part) for part in parts]


def _first_words(option: Option) -> str:
    return clipped(option.label.partition(" · ")[0], 32)


def _look(character: Seen) -> str:
    """How hurt they look, since the rules call anyone with a hit point left healthy."""
    return status.condition(masks.status(character.status, of_an_npc=True) if character.sheet else character.status)


def of_a_character(character: Seen, chosen: Collection[int]) -> Option:
    look = _look(character).partition(" ")[2].lower()
    label = " · ".join([character.name, look, *["hidden"] * character.hidden])
    figures = "" if character.dead else status.figures(character.status)
    return Option(label, str(character.id), figures or None, character.id in chosen)


def listed(characters: Sequence[str]) -> str:
    return names.listed(map(bold, characters), most=8)


def drawn(layout: Layout, actor: Seen, notes: Sequence[str]) -> Reply:
    """What the button will do comes last, next to the menus."""
    state = replace(layout.state, control=Control.SHOW, row=0)
    if len(str(replace(state, control=Control.POWER))) > LONGEST_ID:
        raise Refusal("That is more than a panel can hold. Choose fewer, or name them with /attack, /cast or /use.")
    menus = [
        Menu(
            clipped(prompt, LONGEST_OPTION),
            replace(state, control=control, row=row),
            list(map(_fitted, options)),
            most,
        )
        for row, (control, prompt, options, most) in enumerate(layout.menus[-MOST_MENUS:])
    ]
    commit = Button(layout.verb, replace(state, control=Control.COMMIT), discord.ButtonStyle.primary)
    buttons = [commit] * bool(layout.verb) + layout.buttons
    last = [] if state.tab is Tab.HOME else [Button("Back", Panel(state.actor))]
    buttons = buttons[: MOST_BUTTONS - ROW * len(menus) - len(last)] + last
    standing = " · ".join(filter(None, (_look(actor), status.figures(actor.status))))
    text = "\n".join([standing, *notes, *layout.lines, *layout.about])
    embed = card(f"{_ICONS[state.tab]} {plain(actor.name)}", text, status.colour(actor.status))
    buttons = [each._replace(label=clipped(each.label, _LONGEST_BUTTON)) for each in buttons]
    return Reply([embed], buttons, private=True, menus=menus)


def _fitted(option: Option) -> Option:
    description = option.description and clipped(option.description, LONGEST_OPTION)
    return option._replace(label=clipped(option.label, LONGEST_OPTION), description=description or None)


def not_their_turn(up: Seen | None) -> Reply:
    reply = refused(f"It is {up.name}'s turn, which only their player or a GM can play." if up else "Nobody is up.")
    reply.buttons = [Button("Open my own panel", OpenPanel())]
    return reply
