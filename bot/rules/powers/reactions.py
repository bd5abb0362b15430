"""What a monster's nature does when something happens to it."""

from bot.model.action import Action
from bot.model.character import Character
from bot.rules.play import Play


def to_a_spell(_target: Character, action: Action) -> Action:
    return action


def at_death(_play: Play, character: Character) -> Character:
    return character
