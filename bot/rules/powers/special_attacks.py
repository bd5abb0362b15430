"""What rides on a monster's attacks."""

from bot.model.action import Action, Situation
from bot.model.character import Character


def added_to(action: Action, _attacker: Character, _situation: Situation) -> Action:
    return action
