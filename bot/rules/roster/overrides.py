"""A GM sets a character's state outright."""

from bot.core.names import listed
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.events.base import who
from bot.model.events.injury import Overridden
from bot.rules.action import Play
from bot.rules.injury.systems import Fiat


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
