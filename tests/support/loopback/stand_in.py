"""As much of Discord's gateway and HTTP API as the bot uses, served on loopback."""

import asyncio
import itertools
import json
import time
from collections import defaultdict, deque
from email.utils import formatdate

from aiohttp import web

TOKEN = "stand-in.token.0123456789abcdef"
APPLICATION, SERVER, GM, FIRST_CHANNEL = 1, 2, 3, 1_000
BOT_USER = {"id": str(APPLICATION), "username": "Gravesmith", "discriminator": "0", "avatar": None, "bot": True}
GM_USER = {"id": str(GM), "username": "GM", "discriminator": "0", "avatar": None}
ADMINISTRATOR = "8"
DISCORD_EPOCH = 1_420_070_400
DEADLINE_SECONDS = 3
NO_RESPONSE = "🚫 The application did not respond"
_EVERYONE = {"id": str(SERVER), "name": "@everyone", "permissions": "0"}
DEFERRALS = (5, 6)
OPTION_TYPES = {str: 3, int: 4, bool: 5, bytes: 11}


def reply(body, status=200, **headers):
    # discord.py takes a reply for JSON only if its type names no charset.
    return web.Response(body=json.dumps(body), status=status, headers={"Content-Type": "application/json", **headers})


class Asked:
    """One interaction. Awaiting it gives the bot's answer, as text."""

    def __init__(self, payload, seconds_ago):
        self.payload = payload
        self.id = int(payload["id"])
        self.answer = asyncio.get_running_loop().create_future()
        self.messages = []
        self.sent_at = time.perf_counter() - seconds_ago
        self.deferral = None
        self.seconds_to_acknowledge = self.seconds_to_answer = None

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self.answer), 120).__await__()

    def receive(self, message, route):
        self.messages.append(message | {"route": route})
        # A public answer after a deferral first fills the private placeholder. A wipe's export goes ahead of it.
        goes_ahead = message.get("content") == "Done." or (route == "webhook" and "Table exported" in str(message))
        if not (goes_ahead or self.answer.done()):
            self.seconds_to_answer = time.perf_counter() - self.sent_at
            self.answer.set_result(json.dumps(message, ensure_ascii=False).replace("**", "").replace("\u00a0", " "))


def buttons_of(asked):
    return [button["custom_id"] for row in asked.messages[-1]["components"] for button in row["components"]]


class StandIn:
    def __init__(self, channels=6, *, clock_ahead=0):
        """To the bot, `clock_ahead` is a host whose clock is that many seconds slow."""
        self.clock_ahead = clock_ahead
        self.slow_uploads = 0  # Seconds.
        self.channels = range(FIRST_CHANNEL, FIRST_CHANNEL + channels)
        self.faults = defaultdict(deque)  # By route, the (status, code[, wait]) of the next requests to fail.
        self.synced = []
        self.last_upload = None
        self.resumes = 0
        self._ids = itertools.count()
        self._asked, self.unfetched_files, self._latest = {}, {}, {}
        self._socket = None
        self._sequence = 0
        self._recent = deque(maxlen=1_000)

    async def __aenter__(self):
        app = web.Application(client_max_size=30_000_000)
        app.on_response_prepare.append(self._date)
        app.add_routes(
            [
                web.get("/gateway", self._gateway),
                web.get("/gateway/", self._gateway),
                web.get("/files/{id}", self._file),
                web.get("/api/v10/users/@me", self._me),
                web.get("/api/v10/oauth2/applications/@me", self._application),
                web.get("/api/v10/gateway/bot", self._shards),
                web.put("/api/v10/applications/{id}/commands", self._sync),
                web.post("/api/v10/interactions/{id}/{token}/callback", self._callback),
                web.post("/api/v10/webhooks/{application}/{token}", self._message),
                web.patch("/api/v10/webhooks/{application}/{token}/messages/@original", self._message),
                web.post("/api/v10/channels/{channel}/messages", self._message),
            ]
        )
        app.add_routes(self._more_routes())
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def send(self, command, /, *, at=FIRST_CHANNEL, by=GM, server=SERVER, late=0, focus=None, **options):
        """A GM's slash command or, with `focus`, a request for that option's suggestions.

        One that is `late` was typed that many seconds ago, and held up by the gateway.
        """
        top, *below = command.split()
        values = [self._option(name, value, focused=name == focus) for name, value in options.items()]
        files = {each["value"]: self._attachment(each["value"]) for each in values if each["type"] == 11}
        data = {"id": "1", "name": top, "type": 1, "resolved": {"attachments": files}}
        data["options"] = [{"name": below[0], "type": 1, "options": values}] if below else values
        return await self._interact(4 if focus else 2, data, at, by, server, late)

    async def ask(self, command, /, **options):
        return await (await self.send(command, **options))

    async def appoint_everyone(self, *channels):
        data = {"id": "1", "name": "gm", "type": 1, "resolved": {"roles": {str(SERVER): _EVERYONE}}}
        data["options"] = [
            {"name": "appoint", "type": 1, "options": [{"name": "who", "type": 9, "value": str(SERVER)}]}
        ]
        for channel in channels:
            assert "GM appointed" in await (await self._interact(2, data, channel))

    async def press(self, custom_id, *, at=FIRST_CHANNEL, by=GM, late=0):
        return await self._interact(3, {"custom_id": custom_id, "component_type": 2}, at, by, late=late)

    async def send_again(self, asked):
        await self._dispatch("INTERACTION_CREATE", asked.payload)

    async def drop(self):
        socket, self._socket = self._socket, None
        await socket.close(code=4000)

    def _more_routes(self):
        return []

    def _snowflake(self, seconds_ago=0):
        milliseconds = int((time.time() + self.clock_ahead - seconds_ago - DISCORD_EPOCH) * 1_000)
        return str(milliseconds << 22 | next(self._ids) % 2**22)

    async def _date(self, _request, response):
        response.headers["Date"] = formatdate(time.time() + self.clock_ahead, usegmt=True)

    async def _interact(self, kind, data, channel, by=GM, server=SERVER, late=0):
        interaction = self._snowflake(late)
        payload = {"id": interaction, "token": interaction, "type": kind, "version": 1, "data": data}
        payload |= {"application_id": str(APPLICATION), "attachment_size_limit": 10 * 2**20, "guild_id": str(server)}
        member = {"user": GM_USER | {"id": str(by)}, "roles": [], "flags": 0, "permissions": ADMINISTRATOR}
        asked = Asked(payload | {"channel": _channel(channel), "member": member}, late)
        self._asked[interaction] = self._latest[str(channel)] = asked
        await self.send_again(asked)
        return asked

    def _option(self, name, value, *, focused):
        option = {"name": name, "type": OPTION_TYPES[type(value)], "value": value, "focused": focused}
        if isinstance(value, bytes):
            option["value"] = self._snowflake()
            self.unfetched_files[option["value"]] = value
        return option

    def _attachment(self, file):
        url = f"http://127.0.0.1:{self.port}/files/{file}"
        return {
            "id": file,
            "filename": "table.json",
            "size": len(self.unfetched_files[file]),
            "url": url,
            "proxy_url": url,
        }

    async def _dispatch(self, name, data):
        self._sequence += 1
        event = json.dumps({"op": 0, "s": self._sequence, "t": name, "d": data})
        self._recent.append((self._sequence, event))
        if self._socket is not None:
            try:
                await self._socket.send_str(event)
            except ConnectionError:
                self._socket = None

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41_250}})
        async for frame in socket:
            match frame.json():
                case {"op": 1}:
                    await socket.send_json({"op": 11})
                case {"op": 2}:
                    self._socket = socket
                    await self._identified()
                case {"op": 6, "d": {"seq": seen}}:
                    for event in [event for sequence, event in self._recent if sequence > seen]:
                        await socket.send_str(event)
                    self._socket = socket
                    self.resumes += 1
                    await self._dispatch("RESUMED", {})
        return socket

    async def _identified(self):
        ready = {"user": BOT_USER, "session_id": "1", "resume_gateway_url": self._gateway_url, "shard": [0, 1]}
        await self._dispatch("READY", ready | {"guilds": [{"id": str(SERVER), "unavailable": True}]})
        server = {"id": str(SERVER), "name": "Server", "roles": [_EVERYONE], "members": [], "unavailable": False}
        await self._dispatch("GUILD_CREATE", server | {"channels": [_channel(each) for each in self.channels]})

    async def _me(self, request):
        if request.headers["Authorization"] != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        return reply(BOT_USER)

    async def _application(self, _request):
        about = {"id": str(APPLICATION), "name": "Gravesmith", "description": "", "icon": None, "verify_key": ""}
        return reply(about | {"bot_public": True, "bot_require_code_grant": False, "owner": GM_USER})

    async def _shards(self, _request):
        limit = {"total": 1_000, "remaining": 1_000, "reset_after": 0, "max_concurrency": 1}
        return reply({"url": self._gateway_url, "shards": 1, "session_start_limit": limit})

    async def _sync(self, request):
        if failure := self._failure("sync"):
            return failure
        self.synced = await request.json()
        return reply([command | {"id": "1", "application_id": str(APPLICATION)} for command in self.synced])

    async def _file(self, request):
        return web.Response(body=self.unfetched_files.pop(request.match_info["id"]))

    async def _callback(self, request):
        asked, body = self._asked[request.match_info["id"]], await self._body(request)
        if failure := self._failure("callback"):
            return failure
        if asked.seconds_to_acknowledge is not None:
            asked.messages.append({"route": "second acknowledgement"})
            return reply({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        if (seconds := time.perf_counter() - asked.sent_at) > DEADLINE_SECONDS:
            if not asked.answer.done():
                asked.answer.set_result(NO_RESPONSE)
            return reply({"message": "Unknown interaction", "code": 10062}, 404)
        asked.seconds_to_acknowledge = seconds
        if body["type"] in DEFERRALS:
            asked.deferral = body
        else:
            asked.receive(body["data"], "callback")
        return self._failure("callback's reply") or reply({"interaction": {"id": str(asked.id), "type": 2}})

    async def _message(self, request):
        where, body = request.match_info, await self._body(request)
        route = "channel" if "channel" in where else "webhook"
        if failure := self._failure(route):
            return failure
        asked = self._latest[where["channel"]] if route == "channel" else self._asked[where["token"]]
        if route == "webhook" and asked.seconds_to_acknowledge is None:
            return reply({"message": "Unknown Webhook", "code": 10015}, 404)
        asked.receive(body, "edit" if request.method == "PATCH" else route)
        message = {"id": self._snowflake(), "channel_id": asked.payload["channel"]["id"], "author": BOT_USER}
        return reply(message | {"type": 0, "content": ""})

    async def _body(self, request):
        if request.content_type == "application/json":
            return await request.json()
        form = await request.post()
        await asyncio.sleep(self.slow_uploads)
        with form["files[0]"].file as file:
            self.last_upload = file.read()
        return json.loads(form["payload_json"])

    def _failure(self, route):
        if not self.faults[route]:
            return None
        status, code, wait = (*self.faults[route].popleft(), 0.05)[:3]
        # The message holds the token, as a careless proxy's might, so that a log which repeats it is caught.
        return reply({"message": f"Failed for {TOKEN}", "code": code, "retry_after": wait}, status, Via="stand-in")


def _channel(channel):
    return {"id": str(channel), "type": 0, "name": "table", "position": 0, "permission_overwrites": []}
