"""A GM sets a character's state outright."""

from bot.core import kinds
from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import CauseOfDeath, Character
from bot.model.events.base import who
from bot.model.events.injury import Overridden, Strengthened
from bot.model.health import count_saves
from bot.model.stats import Stat
from bot.rules.damage import ability_damage
from bot.rules.injury.interface import fatal_loss
from bot.rules.injury.systems import Fiat
from bot.rules.play import Play


def override(play: Play, character: Character, fiat: Fiat) -> None:
    system = play.system
    if fiat == Fiat():
        raise Refusal("Nothing to set. Add condition, hp, damage, stamina or temporary.")
    if option := system.missing(character):
        raise Refusal(f"{character.name} needs {option} under this rule. Set it with /character edit first.")
    if fiat.condition and fiat.condition not in system.conditions:
        raise Refusal(f"Under this rule a character is {listed(system.conditions, 'or')}. Choose one of those.")
    ruled = character
    if fiat.temporary is not None:
        ruled = system.grant_temporary(character.with_health(temporary=0), fiat.temporary)
    if fiat != Fiat(stamina=fiat.stamina, temporary=fiat.temporary):
        # The GM has said how they stand, so the saves that would have decided it are moot.
        ruled = replace(ruled, cause=CauseOfDeath()).with_health(
            due=(), owed=(), turn_begins=False, incident_damage=0, incident_lethal=0
        )
    after = ruled if fiat == Fiat(temporary=fiat.temporary) else system.override(ruled, fiat)
    if not after.dead and fatal_loss(after):
        # Nobody lives with no Constitution or no levels, so those come back with them.
        fatal = (Stat.CON.value, "con drain", kinds.NEGATIVE_LEVELS)
        for kind in (kind for kind in fatal if ruled.health.lost(kind)):
            lost, ruled = ruled.health.lost(kind), ability_damage.with_loss(ruled, kind, 0)
            play.emit(Strengthened(who(ruled), kind, lost, ability_damage.standing_at(ruled, kind)))
        after = system.override(ruled, fiat)
    after = play.put(after)
    revived = character.dead and not after.dead
    play.emit(Overridden(who(after), revived, _saves_ahead(character) - _saves_ahead(after)))
    play.report(after)
    if revived:
        graves = play.table.graves
        play.update(graves=tuple(replace(g, revived=True) if g.death.who.id == after.id else g for g in graves))
    elif after.dead and not character.dead:
        play.bury(after, by_fiat=True)


def _saves_ahead(character: Character) -> int:
    return count_saves(character.health.due + character.health.owed)
