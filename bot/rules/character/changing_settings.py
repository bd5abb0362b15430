"""Changing a table's variants in mid-campaign."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict

from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.roster import Adjusted
from bot.model.events.table import SettingsChanged, Warned
from bot.model.health import Health, InjuryState
from bot.model.settings import Group, Settings, shown
from bot.rules.crafting import checks
from bot.rules.injury import saves, systems
from bot.rules.play import Play, refuse_if_waiting


def change_settings(play: Play, group: Group, changes: Mapping[str, object]) -> None:
    settings = msgspec.convert({**asdict(play.settings), **changes}, Settings)
    switching = settings.system is not play.settings.system
    ten_changes = settings.take_ten != play.settings.take_ten
    if group in ("injury", "trauma"):
        refuse_if_waiting(play.table.characters)
        if switching:
            _refuse_unless_ready(play, settings)
        if saves.clear_debts(play, play.table.characters) is None:
            return
    play.update(settings=settings)
    play.emit(SettingsChanged(group, tuple((name, shown(settings, name)) for name in changes)))
    for character in play.table.characters:
        if switching and not character.dead:
            _adjust(play, character, replace(character, health=Health(losses=character.health.losses)))
        elif not play.system.missing(character):
            _adjust(play, character, play.system.conform(character, character))
    if ten_changes:
        checks.name_jobs_that_take_ten(play)
    if switching and play.system.caution:
        play.emit(Warned(settings.system))


def _adjust(play: Play, before: Character, after: Character) -> None:
    was, now = before.health, play.put(after).health
    adjusted = Adjusted(
        who(after),
        raised_from=now.damage - was.damage,  # Only the floor at 0 hp takes damage away.
        temporary_lost=was.temporary - now.temporary,
        stamina_back=now.stamina_spent < was.stamina_spent,
    )
    if adjusted != Adjusted(who(after)):
        play.emit(adjusted)


def _refuse_unless_ready(play: Play, settings: Settings) -> None:
    living = [each for each in play.table.characters if not each.dead]
    new_system = systems.system_for(settings)
    problems = []
    if hurt := [each.name for each in living if _hurt(each.health)]:
        problems.append(f"Hurt: {listed(hurt)}. Heal them, or use /gm override.")
    if lacking := [f"{each.name} ({option})" for each in living if (option := new_system.missing(each))]:
        problems.append(f"Lacking a figure: {listed(lacking)}. Set it with /character edit.")
    if problems:
        raise Refusal(f"The injury system cannot change yet. {' '.join(problems)}")


def _hurt(health: Health) -> bool:
    return bool(health.damage or health.nonlethal) or health.condition is not InjuryState.HEALTHY
