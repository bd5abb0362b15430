"""The cards of checks, and of whatever is rolled in secret."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle

from bot.core.limits import Signed, Snowflake
from bot.core.value import replace
from bot.model.events import Event, of_kind
from bot.model.events.base import Personal
from bot.model.events.powers import Checked
from bot.model.stats import Stat
from bot.model.use import Waits
from bot.views import outcome, story
from bot.views.components import MOST_BUTTONS, Box, Button, Form, Id
from bot.views.reply import Reply, card
from bot.views.text import clipped, fitted
from bot.views.visibility import Scene

_SIZE = 3_800
_FORM_TITLE = 45
LONGEST_SPECIALITY = 30  # In a form's id.


class RollCheck(Id, frozen=True, tag="check"):
    character: Snowflake
    stamp: Snowflake


class GiveTotal(Id, frozen=True, tag="total"):
    """The check that is to be made once its total is known."""

    character: Snowflake
    stat: Stat
    dc: Signed | None
    modifier: Signed
    face: Signed
    take: Signed
    secret: bool
    speciality: str


class ShowSecret(Id, frozen=True, tag="secret"):
    stamp: Snowflake
    roller: Snowflake


def total_wanted(name: str, check: str, wanted: GiveTotal) -> Form:
    label = clipped(f"Total {check} bonus, like +4", _FORM_TITLE)
    return Form(clipped(f"{check} for {name}", _FORM_TITLE), wanted, [Box("total", label)])


def in_the_open(scene: Scene, own: Scene, events: Sequence[Event], stamp: int, user: int) -> Reply:
    """The public card. `own` is the table as the asker may see it: they are sent any dice that it withholds."""
    reply = outcome.announce(scene, events, stamp, user)
    subjects = scene.among({each.who.id for each in of_kind(Personal, events)})
    asked = [c for c in subjects if any(each.waits is Waits.CHECK and each.stamp == stamp for each in c.pauses)]
    rolls = [Button(f"Roll: {clipped(c.name, 30)}", RollCheck(c.id, stamp), ButtonStyle.primary) for c in asked]
    reply.buttons = rolls[: MOST_BUTTONS - len(reply.buttons)] + reply.buttons
    if not reply.private:
        reply.pings = list(dict.fromkeys(each.owner for each in asked if each.owner and each.owner != user))
        shown = {each.who.id for each in of_kind(Checked, scene.events(events)) if each.die}
        withheld = [each for each in of_kind(Checked, events) if each.who.id not in shown]
        reply.aside = secret_results(own, withheld) if withheld else None
    return reply


def secret_results(scene: Scene, rolls: Sequence[Event]) -> discord.Embed:
    known = {each.id: each.name for each in scene.among({each.who.id for each in of_kind(Personal, rolls)})}
    rolls = [
        replace(e, who=replace(e.who, name=known.get(e.who.id, e.who.name))) if isinstance(e, Personal) else e
        for e in rolls
    ]
    return card("🔒 Rolled in secret", fitted(story.lines(scene.events(rolls)), _SIZE))


def behind_a_button(results: discord.Embed, stamp: int, roller: int) -> Reply:
    """The table learns only that there was a roll."""
    told = card("🔒 A secret roll", f"<@{roller}> rolls where only they and the GMs can see.")
    return Reply([told], [Button("Show me", ShowSecret(stamp, roller))], aside=results)
