"""The controls with which a GM runs a table by presses."""

from enum import IntEnum

from bot.views.components import Id


class DeskPage(IntEnum):
    FIGHT = 0
    XP = 1
    DOWNTIME = 2


class Task(IntEnum):
    ADD = 0
    REMOVE = 1
    CLEAR = 2
    START = 3
    END = 4
    REST = 5
    GIVE = 6
    PASS_DAYS = 7


class OpenDesk(Id, frozen=True, tag="desk"):
    page: DeskPage = DeskPage.FIGHT
    here: bool = False  # It replaces the private card that was pressed.


class AtDesk(Id, frozen=True, tag="desk!"):
    task: Task
    seen: int  # A token of what the task would change, so that it is done once.


class AskAtDesk(AtDesk, frozen=True, tag="desk?"):
    """For a form, in place of the menu's choices."""


class ShowTurn(Id, frozen=True, tag="turn?"):
    pass


class EndFight(Id, frozen=True, tag="end"):
    turn: int


class RestParty(Id, frozen=True, tag="night"):
    day: int
