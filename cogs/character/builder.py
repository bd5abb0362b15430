"""The guided builder. It keeps nothing: each press brings its card, and the draft is read from that."""

from collections.abc import Callable
from dataclasses import replace

import discord

from bot.app.permissions import Permissions
from bot.core import names, value
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events import of_kind
from bot.model.events.roster import Created
from bot.rules.character import roster
from bot.rules.character.builder import proposing
from bot.rules.character.builder.draft import Draft, Part
from bot.rules.play import Play
from bot.views.character import builder
from bot.views.character import builder_ids as ids
from bot.views.components import Form
from bot.views.reply import Reply
from bot.views.visibility import Scene
from cogs.character import advancing, owners
from cogs.shared.answers import act_with
from cogs.shared.components import chosen, filled_in, handles
from cogs.shared.flow import Interaction, show

_STAND_IN = "fighter"  # For checking what was typed before a class is chosen.


async def begin(
    interaction: Interaction, given: Callable[[], Draft], owner: discord.Member | None = None, *, npc: bool = False
) -> None:
    """Asks for a name first, unless options were typed: those would be lost in a form, so they go on the card."""

    def view(asker: Permissions) -> Reply | Form:
        draft = given()
        control = ids.Control(asker.user, owners.id_of(owner) or 0, npc, draft.class_name, draft.level, draft.race)
        _player(_scratch(interaction, asker), asker, control)
        return _card(interaction, asker, control, draft) if draft.own else builder.first_form(control)

    await show(interaction, view)


@handles(ids.OpenBuilder)
async def _open(interaction: Interaction, _: ids.OpenBuilder) -> None:
    await begin(interaction, Draft)


@handles(ids.Begin)
async def _named(interaction: Interaction, form: ids.Begin) -> None:
    def view(asker: Permissions) -> Reply:
        draft = _chosen_so_far(interaction, form)
        return _changed(interaction, asker, form, draft, draft.with_own(_typed(interaction)))

    await show(interaction, view)


@handles(ids.PickClass, ids.PickLevel, ids.PickRace)
async def _pick(interaction: Interaction, menu: ids.Control) -> None:
    def view(asker: Permissions) -> Reply:
        (draft, _), [picked] = _read(interaction, menu), chosen(interaction)
        if isinstance(menu, ids.PickClass):
            wanted = draft.with_class(picked)
        else:
            wanted = (
                replace(draft, race=picked) if isinstance(menu, ids.PickRace) else replace(draft, level=int(picked))
            )
        return _changed(interaction, asker, menu, draft, wanted)

    await show(interaction, view, in_place=True)


@handles(ids.ShowAll)
async def _show_all(interaction: Interaction, pressed: ids.ShowAll) -> None:
    def view(asker: Permissions) -> Reply:
        draft, _ = _read(interaction, pressed)
        return _changed(interaction, asker, value.replace(pressed, in_full=True), draft, draft)

    await show(interaction, view, in_place=True)


@handles(ids.AskToChange)
async def _ask(interaction: Interaction, pressed: ids.AskToChange) -> None:
    await show(interaction, lambda _: builder.form(pressed, _read(interaction, pressed)[1]))


@handles(ids.Change)
async def _change(interaction: Interaction, form: ids.Change) -> None:
    def view(asker: Permissions) -> Reply:
        draft, read = _read(interaction, form)
        # A box that was left as proposed goes on following class, level and race.
        typed = {part: text for part, text in _typed(interaction).items() if names.tidy(text) != read.shown.get(part)}
        return _changed(interaction, asker, form, draft, draft.with_own(typed))

    await show(interaction, view, in_place=True)


@handles(ids.Make)
async def _make(interaction: Interaction, pressed: ids.Make) -> None:
    def action(play: Play, asker: Permissions) -> bool:
        draft, _ = _read(interaction, pressed)
        name = draft.own.get(Part.NAME, "")
        if any(names.key(each.name) == names.key(name) for each in play.table.in_view):
            raise Refusal(f"{name} is at this table already. To make another, change the name under Details.")
        return asker.is_secret(proposing.make(play, draft, _player(play, asker, pressed), npc=pressed.npc))

    def card(play: Play, scene: Scene) -> Reply:
        reply = advancing.built_card(interaction, play, scene)
        reply.receipt = builder.receipt(play.get(of_kind(Created, play.events)[0].who.id))
        return reply

    await act_with(interaction, action, card, in_place=True)


def _player(play: Play, asker: Permissions, control: ids.Control) -> int | None:
    return owners.with_room_for_one_more(play, asker, control.owner or None, npc=control.npc)


def _scratch(interaction: Interaction, asker: Permissions) -> Play:
    return Play(asker.table, interaction.client.tables.dice, interaction.id).aside()


def _chosen_so_far(interaction: Interaction, control: ids.Control) -> Draft:
    if control.member != interaction.user.id:
        raise Refusal("That builder is someone else's. /character build opens your own.")
    return Draft(control.class_name, control.level, control.race)


def _read(interaction: Interaction, control: ids.Control) -> tuple[Draft, builder.Read]:
    draft = _chosen_so_far(interaction, control)
    read = builder.read(interaction.message.embeds if interaction.message else (), control.class_name)
    return draft.with_own(read.own), read


def _typed(interaction: Interaction) -> dict[Part, str]:
    return {Part[box.upper()]: text for box, text in filled_in(interaction).items()}


def _changed(interaction: Interaction, asker: Permissions, control: ids.Control, was: Draft, wanted: Draft) -> Reply:
    """A change that is refused leaves the card as it was, with the reason and what was typed."""
    try:
        return _card(interaction, asker, control, wanted, was.own.get(Part.NAME))
    except Refusal as refusal:
        reply = _card(interaction, asker, control, was, was.own.get(Part.NAME))
        typed = {part: text for part, text in wanted.own.items() if text != was.own.get(part)}
        return builder.with_rejection(reply, refusal, typed, was.class_name)


def _card(
    interaction: Interaction, asker: Permissions, control: ids.Control, draft: Draft, checked: str | None = None
) -> Reply:
    """A name is checked when it is given, and not again before the character is made."""
    play = _scratch(interaction, asker)
    if (name := draft.own.get(Part.NAME)) and name != checked:
        roster.free_name(play, Character(id=0, name=name))
    if draft.class_name:
        return builder.shown(control, draft, proposing.of(play, draft))
    if draft.own.keys() - {Part.NAME}:
        proposing.of(play, replace(draft, class_name=_STAND_IN))
    return builder.shown(control, draft, None)
