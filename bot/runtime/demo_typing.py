"""Commands typed or pasted whole into the demo, which simcord's page would only post as chat."""

import re
from typing import Any

import discord
import simcord
from discord import app_commands
from simcord.backend.serializers import user_payload

from bot.core.refusal import Refusal
from bot.runtime.client import Gravesmith

_Kind = discord.AppCommandOptionType
_TRUTH = {"true": True, "false": False}
_PICK_IT = "Type only the command's name, and pick it from the list."


class Typist(simcord.MemberActor):
    """A member whose `/damage target:Pike amount:4` runs."""

    def __init__(self, env: simcord.Env, member: simcord.MemberActor, bot: Gravesmith) -> None:
        super().__init__(env, member.guild, member.user)
        self._bot = bot

    async def send(self, channel: simcord.ChannelHandle, content: str = "", **extras: Any) -> discord.Message:
        """A command is never posted, since its options may be a GM's secret. The page is handed its answer."""
        if not content.lstrip().startswith("/"):
            return await super().send(channel, content, **extras)
        try:
            name, options = read_command(content, self._bot.tree)
            result = await self.slash(channel, name, **options)
            if not (answers := [*filter(None, [result.response]), *result.followups]):
                raise Refusal("That command opens a form.")
        except (Refusal, simcord.SetupError) as error:
            return self._told_privately(channel, f"🚫 {error}\n{_PICK_IT}")
        return answers[-1].message

    def _told_privately(self, channel: simcord.ChannelHandle, text: str) -> discord.Message:
        backend = self._env.backend
        message = backend.create_message(
            channel.id,
            backend.bot_user.id,
            text[:2_000],
            flags=discord.MessageFlags(ephemeral=True).value,
            interaction_metadata={
                "id": backend.snowflake(),
                "type": discord.InteractionType.application_command.value,
                "user": user_payload(backend.get_user(self.id)),
            },
            broadcast=False,
        )
        return simcord.ResponseMessage(self._env, message).message


def read_command(line: str, tree: app_commands.CommandTree[Any]) -> tuple[str, dict[str, Any]]:
    line = " ".join(line.split())[1:] + " "
    for command in tree.walk_commands():
        if isinstance(command, app_commands.Command) and line.lower().startswith(f"{command.qualified_name} "):
            break
    else:
        raise Refusal("There is no such command.")
    known = {each.display_name: each for each in command.parameters}
    rest = line[len(command.qualified_name) :]
    stray, *parts = re.split(rf" ({'|'.join(known)}):", rest) if known else [rest]
    if stray.strip():
        raise Refusal("Each value follows its option's name, as in `amount:4`.")
    given = zip(parts[::2], parts[1::2], strict=True)
    return command.qualified_name, {name: _value(known[name], text.strip()) for name, text in given}


def _value(option: app_commands.Parameter, text: str) -> object:
    """What does not fit its option stays text, for simcord to refuse."""
    if option.type is _Kind.boolean:
        return _TRUTH.get(text.lower(), text)
    if option.type is _Kind.integer:
        return int(text) if re.fullmatch(r"[+-]?\d{1,15}", text) else text
    if option.type is not _Kind.string:
        raise Refusal(f"`{option.display_name}` cannot be typed.")
    return text
