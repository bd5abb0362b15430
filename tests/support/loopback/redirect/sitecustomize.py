"""On PYTHONPATH, this points an unmodified bot at the stand-in and refuses every other address."""

import os
import sys

PORT = int(os.environ["STAND_IN_PORT"])


def refuse_the_outside(event, arguments):
    if event in ("socket.connect", "socket.getaddrinfo"):
        address = arguments[1] if event == "socket.connect" else arguments
        if tuple(address[:2]) != ("127.0.0.1", PORT):
            raise PermissionError(f"only the stand-in may be reached, not {address[:2]}")


sys.addaudithook(refuse_the_outside)
# These never connect, and the import would double their time. The hook above holds for them too.
if {"backup", "restore", "--multiprocessing-fork"}.isdisjoint(sys.orig_argv):
    import discord
    import yarl

    discord.http.Route.BASE = f"http://127.0.0.1:{PORT}/api/v10"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{PORT}/gateway")
