"""The stand-in with channels that keep the bot's own messages, their edits and their pins."""

import asyncio

import discord
from aiohttp import web

from tests.support.loopback.stand_in import BOT_USER, StandIn, reply

OLD_INVITE = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True)
INVITE = OLD_INVITE | discord.Permissions(embed_links=True, pin_messages=True)


class StandInWithChannels(StandIn):
    """Its routes for `faults` are "post", "patch" and "pin". It ignores nonces, so that any repeat shows."""

    def __init__(self, channels=6):
        super().__init__(channels)
        self.permissions = INVITE
        self.posted = {}
        self.pins = set()
        self.requests = []  # The route of each, those that failed included.

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not (found := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return found

    async def send_again(self, asked):
        asked.payload["app_permissions"] = str(self.permissions.value)
        await super().send_again(asked)

    def _more_routes(self):
        return [
            web.patch("/api/v10/channels/{channel}/messages/{id}", self._edit),
            web.put("/api/v10/channels/{channel}/messages/pins/{id}", self._pin),
            web.delete("/api/v10/channels/{channel}/messages/pins/{id}", self._pin),
        ]

    async def _message(self, request):
        if "channel" not in request.match_info:
            return await super()._message(request)
        body = await request.json()
        permitted = self.permissions.send_messages and (self.permissions.embed_links or not body.get("embeds"))
        return self._refusal("post", request, permitted) or self._keep(request, self._snowflake(), body)

    async def _edit(self, request):
        body = await request.json()
        refusal = self._refusal("patch", request, self.permissions.view_channel)
        return refusal or self._keep(request, request.match_info["id"], body)

    async def _pin(self, request):
        if refusal := self._refusal("pin", request, self.permissions.pin_messages):
            return refusal
        (self.pins.add if request.method == "PUT" else self.pins.discard)(request.match_info["id"])
        return web.Response(status=204)

    def _refusal(self, route, request, permitted):
        self.requests.append(route)
        if not permitted:
            return reply({"message": "Missing Permissions", "code": 50013}, 403)
        if route != "post" and request.match_info["id"] not in self.posted:
            return reply({"message": "Unknown Message", "code": 10008}, 404)
        return self._failure(route)

    def _keep(self, request, message_id, body):
        self.posted[message_id] = self.posted.get(message_id, {}) | body
        channel = request.match_info["channel"]
        return reply({"id": message_id, "channel_id": channel, "author": BOT_USER, "type": 0, "content": ""})
