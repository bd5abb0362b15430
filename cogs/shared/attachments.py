"""A file that a member has attached."""

import aiohttp
import discord

from bot.core.refusal import Refusal


async def download(file: discord.Attachment) -> bytes:
    try:
        return await file.read()
    except (discord.HTTPException, aiohttp.ClientError, TimeoutError) as error:
        raise Refusal("Discord would not give me that file. Attach it again.") from error
