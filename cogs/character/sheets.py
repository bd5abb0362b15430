"""The buttons and menus of a sheet, and the one that settles what a typed total holds."""

from bot.app.permissions import Permissions
from bot.model.character import Character
from bot.rules.character import remainders
from bot.rules.play import Play
from bot.views.character import assumed, pages, parts, sheet
from bot.views.components import MOST_BUTTONS, ROW, Form
from bot.views.reply import Reply
from cogs.character import owners
from cogs.shared.components import chosen, filled_in, handles, whole_number
from cogs.shared.flow import Interaction, act, show


async def show_sheet(interaction: Interaction, name: str | None) -> None:
    def view(asker: Permissions) -> Reply:
        shown = asker.anyone(name)
        scene = asker.scene_of(asker.table, private=asker.is_secret(shown) and asker.controls(shown))
        return sheet.shown(scene, scene.see(shown))

    await show(interaction, view)


@handles(sheet.OpenSheet)
async def _own_sheet(interaction: Interaction, control: sheet.OpenSheet) -> None:
    picked = chosen(interaction)

    def view(asker: Permissions) -> Reply:
        theirs = owners.playable(asker)
        if not theirs:
            return sheet.nobody_yet()
        shown = asker.require_control(asker.by_id(int(picked[0]))) if picked else theirs[0]
        scene = asker.scene_of(asker.table, private=True)
        reply = sheet.shown(scene, scene.see(shown))
        reply.menus += sheet.character_menu("Whose sheet", control, theirs, shown)
        reply.buttons = reply.buttons[: MOST_BUTTONS - ROW * len(reply.menus)]
        return reply

    await show(interaction, view, in_place=bool(picked))


def _readable(asker: Permissions, character_id: int) -> Character:
    character = asker.by_id(character_id)
    return asker.require_control(character) if asker.is_secret(character) else character


@handles(pages.Open)
async def _open(interaction: Interaction, pressed: pages.Open) -> None:
    await show(
        interaction, lambda asker: pages.page(asker.table.settings, _readable(asker, pressed.character), pressed.part)
    )


@handles(parts.OpenFigure)
async def _open_figure(interaction: Interaction, menu: parts.OpenFigure) -> None:
    [figure] = chosen(interaction)
    await show(interaction, lambda asker: parts.opened(asker.table.settings, _readable(asker, menu.character), figure))


@handles(assumed.AskPart)
async def _ask_for_a_part(interaction: Interaction, pressed: assumed.AskPart) -> None:
    def view(asker: Permissions) -> Form:
        asker.require_control(asker.by_id(pressed.character))
        return assumed.form(pressed)

    await show(interaction, view)


@handles(assumed.GivePart)
async def _settle(interaction: Interaction, form: assumed.GivePart) -> None:
    def action(play: Play, asker: Permissions) -> bool:
        character = asker.require_control(asker.by_id(form.character))
        unread = "Give that bonus as a whole number, like 2, or 0 for none."
        remainders.settle(play, character, form.kind, whole_number(filled_in(interaction)["amount"], 0, 999, unread))
        return asker.is_secret(character)

    await act(interaction, action)
