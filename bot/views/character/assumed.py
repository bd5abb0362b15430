"""Says when an effect's bonus may be inside a typed total already, with a button to settle it."""

from collections.abc import Sequence

from bot.core.names import listed
from bot.model.events import Event, of_kind
from bot.model.events.combat import EffectAdded
from bot.model.stats import BonusType, Stat
from bot.rules.character import remainders
from bot.views.components import Box, Button, Form, Id
from bot.views.text import clipped, plain
from bot.views.visibility import Seen

_MOST = 4


class AskPart(Id, frozen=True, tag="part?"):
    character: int
    kind: BonusType


class GivePart(AskPart, frozen=True, tag="part"):
    pass


def doubts(events: Sequence[Event], subjects: Sequence[Seen]) -> tuple[list[str], list[Button]]:
    """The lines and the buttons to add to a card."""
    sheets = {each.id: each.sheet for each in subjects}
    found = {
        (sheet.id, kind): sheet.name
        for event in of_kind(EffectAdded, events)
        if (sheet := sheets.get(event.who.id))
        for kind in remainders.in_doubt(sheet, event.effect)
    }
    lines = []
    for kind in dict.fromkeys(kind for _, kind in found):
        key, called = remainders.DOUBTFUL[kind]
        whose = listed((f"{plain(name)}'s" for (_, each), name in found.items() if each is kind), most=3)
        lines.append(f"*Assumed: no {called} is in {whose} typed {'AC' if key is Stat.AC else 'saves'} already.*")
    buttons = [
        Button(f"Set {clipped(name, 30)}'s {remainders.DOUBTFUL[kind][1]}", AskPart(character, kind))
        for (character, kind), name in found.items()
    ]
    return lines, buttons[:_MOST]


def form(asked: AskPart) -> Form:
    called = remainders.DOUBTFUL.get(asked.kind, (None, "bonus"))[1]
    box = Box("amount", "How much of the total is it? 0 for none")
    return Form(f"Their own {called}", GivePart(asked.character, asked.kind), [box])
