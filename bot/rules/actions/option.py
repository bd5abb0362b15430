"""One thing that someone could do. A menu shows many, so its action is built only when it is wanted."""

from collections.abc import Callable, Sequence
from enum import StrEnum
from typing import NamedTuple

from bot.core.value import replace
from bot.model.action import Action, ActionKind
from bot.model.character import Character
from bot.model.cost import Cost
from bot.model.use import Situation, Use, User
from bot.rules.actions import building
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.lines.scaling import Figures


class Group(StrEnum):
    ATTACK = "attack"
    SPELL = "spell"
    EFFECT = "effect"  # What an effect on them offers.
    FEATURE = "class feature"
    POWER = "power"
    ITEM = "item"
    MANOEUVRE = "manoeuvre"


class Option(NamedTuple):
    name: str
    group: Group
    kind: ActionKind
    build: Callable[[str | None], Action]  # From the choice, if it leaves one. It may raise `ChoiceWanted`.
    detail: str = ""  # For a label: 1st · 2 left.
    choices: Callable[[], Sequence[str]] = tuple
    spent: bool = False  # They have it, but not now.
    urgent: bool = False  # The moment calls for it, as lying prone does for standing up.
    secret: bool = False  # Its figures are an NPC's, though its user is not.
    usual_targets: tuple[int, ...] = ()  # If none is named: whoever holds them, or the friends who hear a song.

    def use(
        self, actor: Character, targets: Sequence[int], user: User, situation: Situation, choice: str | None = None
    ) -> Use:
        action = self.build(choice)
        if action.is_an_attack:
            return building.attack_by(actor, action, targets, user, situation)
        return Use(
            action, tuple(targets) or self.usual_targets, user, actor.id, situation, secret=actor.npc or self.secret
        )


def of_an_action(action: Action, group: Group, detail: str = "") -> Option:
    return Option(action.name, group, action.kind, lambda _: action, detail)


def of_a_line(
    line: str, at: Context, group: Group, *, costs: Sequence[Cost] = (), left: str = "", figure: Figures | None = None
) -> Option:
    """`left` is what the bot leaves to the table."""

    def build(choice: str | None) -> Action:
        remarks = (f"Left to the table: {left}.",) * bool(left)
        return replace(reading.action(line, at, choice, figure), costs=tuple(costs), remarks=remarks)

    return Option(at.name, group, ActionKind.POWER, build, choices=lambda: reading.choices(line, at, figure))
