"""On PYTHONPATH, this points an unmodified bot at the stand-in and refuses every other address."""

import os
import sys

import discord
import yarl

PORT = int(os.environ["STAND_IN_PORT"])


def refuse_the_outside(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        address = arguments[1] if event == "socket.connect" else arguments
        if tuple(address[:2]) != ("127.0.0.1", PORT):
            raise PermissionError(f"only the stand-in may be reached, not {address[:2]}")


sys.addaudithook(refuse_the_outside)
discord.http.Route.BASE = f"http://127.0.0.1:{PORT}/api/v10"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{PORT}/gateway")
