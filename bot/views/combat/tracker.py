"""The one message that follows a fight, and what a GM is told when the bot's own messages do not work."""

from collections.abc import Collection
from enum import StrEnum

from bot.views.combat import fight
from bot.views.injury import status
from bot.views.reply import Reply, notice
from bot.views.visibility import Scene


class Trouble(StrEnum):
    """The values are stored in the database, so they must not change."""

    DELETED = "deleted"
    CANNOT_POST = "cannot_post"
    CANNOT_EMBED = "cannot_embed"
    CANNOT_PIN = "cannot_pin"
    CANNOT_REMIND = "cannot_remind"


class Closing(StrEnum):
    """None names anyone, so a closed tracker holds nothing that might have to be erased."""

    OVER = "🏁 This fight is over."
    SWITCHED_OFF = "This tracker is switched off. `/combat show` has the order."
    MOVED = "This tracker is closed: a newer one follows the fight."


_TO_POST = "**View Channel** and **Send Messages** (in a thread, **Send Messages in Threads**)"
_ADVICE = {
    Trouble.DELETED: "The fight's tracker was deleted. `/gm table tracker:True` posts a new one.",
    Trouble.CANNOT_POST: (
        f"I cannot keep the fight's tracker. Give me {_TO_POST} where it is played, add me to a private thread or "
        "unlock a locked one, then use `/gm table tracker:True`."
    ),
    Trouble.CANNOT_EMBED: "The tracker is plain text. Give me **Embed Links** to make it a card.",
    Trouble.CANNOT_PIN: "The tracker is not pinned. That takes **Pin Messages**, and room among the channel's pins.",
    Trouble.CANNOT_REMIND: f"A reminder could not be sent. Give me {_TO_POST} where you play.",
}


def live(scene: Scene, *, brief: bool) -> Reply:
    """A brief one fits a plain message. It has no page buttons, since a press would turn it for everyone."""
    assert scene.order
    whole = fight.shown(scene)
    runs_over = any(isinstance(button.id, fight.FightPage) for button in whole.buttons)
    embeds = [fight.order_card(scene.order)] if brief or runs_over else whole.embeds
    embeds[-1].set_footer(text="Live tracker")
    return Reply(embeds, status.saves_before(fight.next_turn_button(scene), scene.characters))


def advice(troubles: Collection[str]) -> Reply:
    lines = [text for trouble, text in _ADVICE.items() if trouble in troubles]
    return notice("🔧 Play goes on, but…", "\n".join(lines), private=True)
