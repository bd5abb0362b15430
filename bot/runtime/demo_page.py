"""Where simcord's page differs from Discord in ways that mislead. This reaches inside it, so its version is pinned."""

from itertools import count
from typing import Any

from simcord.preview import Preview, _markdown


def like_discord(preview: Preview) -> Preview:
    # Discord shows members and channels by name inside a card too.
    for part in ("embed_description", "embed_field_value"):
        _markdown._FIELD_POLICIES[part]["mentions"] = True
    publish = preview._publish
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
        publish(page, reason=reason)

    preview._publish = publish_the_latest  # type: ignore[method-assign]
    return preview
