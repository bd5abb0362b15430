"""What only a GM does: change the variants, and set a character's state outright."""

from collections.abc import Mapping

import msgspec
from msgspec.structs import asdict, replace

from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.events import Overridden, SettingsChanged, Warned, who
from bot.model.health import Condition, Health
from bot.model.settings import Group, Settings, shown
from bot.rules.action import Play, refuse_if_waiting
from bot.rules.injury import saves, systems
from bot.rules.injury.systems import Fiat


def change_settings(play: Play, group: Group, changes: Mapping[str, object]) -> None:
    settings = msgspec.convert({**asdict(play.settings), **changes}, Settings)
    switching = settings.system is not play.settings.system
    if group in ("injury", "trauma"):
        refuse_if_waiting(play.table.characters)
        if switching:
            _refuse_unless_ready(play, settings)
        if saves.clear_debts(play, play.table.characters) is None:
            return
    play.update(settings=settings)
    for character in play.table.characters:
        if switching and not character.dead:
            play.put(replace(character, health=Health()))
        elif not play.system.missing(character):
            play.put(play.system.conform(character, character))
    play.emit(SettingsChanged(group, tuple((name, shown(settings, name)) for name in changes)))
    if switching and play.system.caution:
        play.emit(Warned(settings.system))


def override(play: Play, character: Character, fiat: Fiat) -> None:
    system = play.system
    if fiat == Fiat():
        raise Refusal("Nothing to set. Add condition, hp, damage or stamina.")
    if option := system.missing(character):
        raise Refusal(f"{character.name} needs {option} under this rule. Set it with /character edit first.")
    if fiat.condition and fiat.condition not in system.conditions:
        raise Refusal(f"Under this rule a character is {listed(system.conditions, 'or')}. Choose one of those.")
    owed = character.health.owed if fiat == Fiat(stamina=fiat.stamina) else ()
    after = play.put(system.override(character.with_health(due=(), owed=owed), fiat))
    revived = character.dead and not after.dead
    play.emit(Overridden(who(after), revived))
    play.report(after)
    if revived:
        graves = play.table.graves
        play.update(graves=tuple(replace(g, revived=True) if g.death.who.id == after.id else g for g in graves))
    elif after.dead and not character.dead:
        play.bury(after, by_fiat=True)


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
    return bool(health.damage or health.nonlethal) or health.condition is not Condition.HEALTHY
