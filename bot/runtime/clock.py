"""Discord's time, read from what Discord sends, since the host's clock may be wrong by any amount."""

import asyncio
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from types import SimpleNamespace
from typing import Any

import aiohttp
import discord


class DiscordClock:
    """A Date header sets it to within a second. Interactions refine it, as none can arrive before it was made."""

    def __init__(self) -> None:
        self._ahead = float("-inf")  # Of the monotonic clock, in seconds.
        self.trace = aiohttp.TraceConfig()
        self.trace.on_request_start.append(self._on_request)
        self.trace.on_request_end.append(self._on_response)

    @property
    def now(self) -> float:
        """In seconds since 1970, by the host's clock until Discord has been heard from."""
        return discord.utils.utcnow().timestamp() if self._ahead == float("-inf") else time.monotonic() + self._ahead

    def age_of(self, snowflake: int) -> float:
        made, now = ((snowflake >> 22) + discord.utils.DISCORD_EPOCH) / 1_000, time.monotonic()
        self._ahead = max(self._ahead, made - now)
        return now + self._ahead - made

    async def _on_request(self, _session: Any, request: SimpleNamespace, _details: Any) -> None:
        request.began = time.monotonic()

    async def _on_response(
        self, session: aiohttp.ClientSession, request: SimpleNamespace, end: aiohttp.TraceRequestEndParams
    ) -> None:
        # Attachments come through caches, whose dates may be old.
        if "Age" in end.response.headers:
            return
        with suppress(ValueError):
            second = parsedate_to_datetime(end.response.headers.get("Date", "")).timestamp()
            # That second was under way at some moment between the request and its response.
            self._ahead = min(max(self._ahead, second - time.monotonic()), second + 1 - request.began)
            self._rest(session.trace_configs)

    def _rest(self, traces: list[aiohttp.TraceConfig]) -> None:
        """Tracing slows every request, and the date has nothing new to say for a second."""
        if self.trace in traces:
            traces.remove(self.trace)
            asyncio.get_running_loop().call_later(1, traces.append, self.trace)
