"""Where simcord's page differs from Discord in ways that mislead. This reaches inside it, so its version is pinned."""

import asyncio
from contextlib import suppress
from contextvars import Context
from itertools import count
from typing import Any

from simcord import Env
from simcord.preview import Preview, _markdown

from bot.app.tables import Caller, Tables

_MOST_WAITS = 120


def keep_waiting(env: Env) -> None:
    """Left alone, a page gives up on a bot that stays busy, as for a long forecast, and takes no command after it."""
    settle = env._settle_internal

    async def settle_patiently(**options: Any) -> None:
        for _ in range(_MOST_WAITS):
            with suppress(TimeoutError):
                return await settle(**options)
        return await settle(**options)

    env._settle_internal = settle_patiently  # type: ignore[method-assign]


def let_forecasts_run_on(env: Env, tables: Tables) -> None:
    """A page takes no input until the bot is idle, so a command's later jobs run where simcord does not look."""
    in_worker, begun = tables.in_worker, set[int]()

    async def in_the_background(caller: Caller, *job: Any, **options: Any) -> Any:
        if caller.interaction not in begun:
            begun.add(caller.interaction)
            return await in_worker(caller, *job, **options)
        unwatched = Context().run(asyncio.create_task, in_worker(caller, *job, **options))
        return await env.external_wait(unwatched, reason="a forecast's next batch")

    tables.in_worker = in_the_background  # type: ignore[method-assign, assignment]


def like_discord(preview: Preview) -> Preview:
    # Discord shows members and channels by name inside a card too.
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part]["mentions"] = True
    publish, payload = preview._publish, preview._page_payload
    traffic = preview.env.backend.transcript
    heard: dict[str, int] = {}
    shown: dict[str, int] = {}
    serials = count(1)

    def publish_the_latest(page: Any, *, reason: Any = "action") -> None:
        """Left alone, a page keeps the time and the last message with which it opened."""
        preview._advance_presentation_time()
        latest = preview._initial_target(page.viewer, page.channel_id) or 0
        if reason == "action":
            page.window_end_id = None
            if latest > shown.get(page.id, 0):
                page.target_id = latest
        shown[page.id] = latest
        # The page remembers a menu's choice by its id, or else by its place, where an edit may have put another menu.
        for message in preview.env.backend.messages.get(page.channel_id, {}).values():
            for control in (each for row in message.components for each in row.get("components", ())):
                if "options" in control and not control.get("id"):
                    control["id"] = next(serials)
        heard[page.id] = len(traffic)
        publish(page, reason=reason)

    def with_any_news(page: Any) -> dict[str, Any]:
        """Left alone, a page shows what is new only as its own action ends, and so would miss a forecast's edits."""
        if heard.get(page.id) != len(traffic):
            publish_the_latest(page)
        return payload(page)

    preview._publish = publish_the_latest  # type: ignore[method-assign]
    preview._page_payload = with_any_news  # type: ignore[method-assign]
    return preview
