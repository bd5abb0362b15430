"""The buttons of an attack's card: where the rest of it goes, which rolls hit, and where the figures came from."""

from collections.abc import Collection, Sequence

import discord

from bot.model.events import Event, of_kind
from bot.model.events.attack import Attacked
from bot.rules.attack.attacks import NO_ROLL_HITS
from bot.views.components import Button, Id
from bot.views.text import clipped
from bot.views.visibility import Scene, Seen

_MOST_FOES = 4
_MOST_THRESHOLDS = 8


class Aim(Id, frozen=True, tag="aim"):
    stamp: int
    target: int = 0  # With none, a form has the name.


class AskForATarget(Id, frozen=True, tag="elsewhere"):
    stamp: int


class GiveAc(Id, frozen=True, tag="call"):
    stamp: int
    ac: int = 0  # A form's box replaces it.


class AskForTheAc(Id, frozen=True, tag="ac"):
    stamp: int


class Details(Id, frozen=True, tag="details"):
    stamp: int


def offered(scene: Scene, events: Sequence[Event], subjects: Sequence[Seen], stamp: int) -> list[Button]:
    if not of_kind(Attacked, events):
        return []
    buttons = []
    if holders := [each for each in subjects if each.swings_left(stamp)]:
        buttons += _aim(scene, holders[0], {each.id for each in subjects}, stamp)
    if awaiting := [totals for each in subjects if (totals := each.totals_awaiting_ac(stamp)) is not None]:
        buttons += _call(sorted(set().union(*awaiting)) if all(awaiting) else [], stamp)
    return [*buttons, Button("Details", Details(stamp))]


def _aim(scene: Scene, attacker: Seen, passed: Collection[int], stamp: int) -> list[Button]:
    present = [place.character for place in scene.order.places] if scene.order else scene.characters
    foes = [
        each
        for each in present
        if each.with_the_party != attacker.with_the_party
        and each.id not in passed
        and not each.away
        and each.status.condition.conscious
    ]
    return [
        *(
            Button(f"Attack {clipped(foe.name, 30)}", Aim(stamp, foe.id), discord.ButtonStyle.danger)
            for foe in foes[:_MOST_FOES]
        ),
        Button("Choose another target", AskForATarget(stamp)),
    ]


def _call(totals: Sequence[int], stamp: int) -> list[Button]:
    """A higher total hits whenever a lower one does, so the lowest that hits says it all."""
    calls = []
    if 0 < len(totals) <= _MOST_THRESHOLDS:
        alone = len(totals) == 1
        calls = [
            (f"{total} hits" if alone or total == totals[-1] else f"{total} and up hit", total) for total in totals
        ]
        calls.append((f"{totals[-1]} misses", NO_ROLL_HITS))
    buttons = [Button(label, GiveAc(stamp, ac), discord.ButtonStyle.primary) for label, ac in calls]
    style = discord.ButtonStyle.secondary if calls else discord.ButtonStyle.primary
    return [*buttons, Button("Give the AC", AskForTheAc(stamp), style)]
