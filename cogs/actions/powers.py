"""/use"""

from bot.runtime.client import Gravesmith


async def setup(_bot: Gravesmith) -> None:
    pass
