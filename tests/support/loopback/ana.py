"""Ana, whom the `bot` fixture makes with 100 hp."""

HIT = {"target": "Ana", "amount": "1"}


async def has(discord, hp):
    return f'"{hp} / 100"' in await discord.ask("character show")
