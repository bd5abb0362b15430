"""The yardstick: a discord.py bot whose one command only answers."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True), guild_ready_timeout=0.25)


@discord.app_commands.CommandTree(client).command()
async def ping(interaction):
    await interaction.response.send_message("pong")


@client.event
async def on_ready():
    print("Ready as the yardstick.", flush=True)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
