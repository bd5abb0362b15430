"""The menus and buttons of /gm settings."""

from collections.abc import Callable

from bot.app.permissions import Permissions
from bot.app.tables import Caller
from bot.core import names
from bot.core.refusal import NeedsGm, Refusal
from bot.model.settings import Group
from bot.rules.character import changing_settings
from bot.rules.play import Play
from bot.runtime.publishing.publisher import ask_for_tracker
from bot.views.components import Form
from bot.views.refusal import refused
from bot.views.reply import Reply
from bot.views.table import settings_panel
from bot.views.table.settings import title_of
from bot.views.visibility import Scene
from cogs.shared.answers import Answered, usual_card
from cogs.shared.components import chosen, filled_in, handles, whole_number
from cogs.shared.flow import Interaction, answer, carry_out, show

_TO = "change the settings"


async def open_panel(interaction: Interaction, group: Group = "injury", *, in_place: bool = False) -> None:
    def view(asker: Permissions) -> Reply:
        asker.require_gm(_TO)
        return settings_panel.panel(asker.table.settings, group)

    await show(interaction, view, in_place=in_place)


@handles(settings_panel.OpenSettings)
async def _open(interaction: Interaction, _: settings_panel.OpenSettings) -> None:
    await open_panel(interaction)


@handles(settings_panel.ShowGroup)
async def _group(interaction: Interaction, pressed: settings_panel.ShowGroup) -> None:
    await open_panel(interaction, pressed.group, in_place=True)


@handles(settings_panel.AskForNumbers)
async def _ask(interaction: Interaction, pressed: settings_panel.AskForNumbers) -> None:
    def view(asker: Permissions) -> Form:
        asker.require_gm(_TO)
        return settings_panel.numbers_form(asker.table.settings, pressed.group)

    await show(interaction, view)


@handles(settings_panel.Choose)
async def _choose(interaction: Interaction, menu: settings_panel.Choose) -> None:
    await _change(interaction, menu.group, lambda: settings_panel.read_choices(menu.group, chosen(interaction)))


@handles(settings_panel.Numbers)
async def _numbers(interaction: Interaction, form: settings_panel.Numbers) -> None:
    def read() -> dict[str, object]:
        changes: dict[str, object] = {}
        for name, (least, most) in settings_panel.ranges(form.group).items():
            if typed := filled_in(interaction).get(name, "").strip():
                unread = f"{title_of(name)} is a whole number from {least} to {most}, not {names.quoted(typed)}."
                changes[name] = whole_number(typed, least, most, unread)
        return changes

    await _change(interaction, form.group, read)


async def _change(interaction: Interaction, group: Group, read: Callable[[], dict[str, object]]) -> None:
    def action(play: Play, asker: Permissions) -> None:
        asker.require_gm(_TO)
        changes = {name: value for name, value in read().items() if getattr(play.settings, name) != value}
        if not changes:
            raise Answered(settings_panel.panel(play.settings, group))
        if changes.get("tracker"):
            ask_for_tracker(interaction)
        changing_settings.change_settings(play, group, changes)

    def announce(play: Play, scene: Scene) -> Reply:
        reply = usual_card(interaction, play, scene)
        reply.embeds[0].clear_fields()  # The whole group again would push the panel off a phone's screen.
        return reply

    async def work(caller: Caller) -> Reply:
        """The panel is redrawn after a refusal too, or its menu would go on showing what was refused."""
        try:
            reply = await carry_out(interaction, caller, action, announce)
        except Answered as unchanged:
            return unchanged.reply
        except NeedsGm:
            raise
        except Refusal as refusal:
            reply = refused(str(refusal))
        settings = (await interaction.client.tables.permissions(caller)).table.settings
        reply.receipt = settings_panel.panel(settings, group)
        return reply

    await answer(interaction, work, in_place=True)
