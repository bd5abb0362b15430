"""What a card offers where something comes to its natural end."""

from collections.abc import Sequence

import discord

from bot.core import limits
from bot.model.events import Event, of_kind
from bot.model.events.crafting import JobStarted
from bot.model.events.roster import ExperienceGiven
from bot.model.events.table import FightEnded
from bot.rules.combat import encounters
from bot.views.character import levelling
from bot.views.components import ROW, Button
from bot.views.table.desk_ids import DeskPage, EndFight, OpenDesk, RestParty
from bot.views.treasure.hoard import RollTreasure
from bot.views.visibility import Scene, Seen


def buttons(scene: Scene, events: Sequence[Event], subjects: Sequence[Seen]) -> list[Button]:
    sheets = [each.sheet for each in subjects if each.sheet] if of_kind(ExperienceGiven, events) else []
    levels = [button for each in sheets for button in levelling.buttons(each, named=True)][: 2 * ROW]
    if scene.turn is not None and _is_decided(scene):
        return [*levels, Button("End the fight", EndFight(scene.turn), discord.ButtonStyle.primary)]
    if of_kind(FightEnded, events):
        return _after_a_fight(scene, subjects)
    if of_kind(JobStarted, events) and scene.turn is None:
        return [Button("Downtime", OpenDesk(DeskPage.DOWNTIME))]
    return levels


def _is_decided(scene: Scene) -> bool:
    """Whether one side is all down. The hidden do not count, or the lack of End the fight would give them away."""
    fighters = [each.character for each in scene.order.places] if scene.order else []
    sides = ([each for each in fighters if each.with_the_party is ours] for ours in (True, False))
    return any(side and all(each.is_down for each in side) for side in sides)


def _after_a_fight(scene: Scene, fighters: Sequence[Seen]) -> list[Button]:
    party = [each.sheet for each in fighters if each.sheet and not (each.npc or each.dead)]
    if not party:
        return []
    return [
        Button("Give XP", OpenDesk(DeskPage.XP)),
        Button("Treasure", RollTreasure(min(encounters.level_of(party), limits.TREASURE_LEVEL))),
        Button("Rest for the night", RestParty(scene.day)),
        Button("Next fight", OpenDesk()),
    ]
