"""A spell as it would be cast now, with nothing spent."""

from bot.model.character import Character
from bot.model.table import Table
from bot.model.use import Situation, Use, User
from bot.rules.actions import aiming, refusing, special
from bot.rules.actions.option import Option
from bot.rules.magic import using
from bot.rules.play import Play, is_flat_footed


def use(table: Table, option: Option, caster: Character, target: Character, user: User, choice: str | None) -> Use:
    """What would refuse the spell refuses its odds."""
    play, situation = Play.on_trial(table), Situation(flat_footed=is_flat_footed(table, target))
    cast = aiming.with_its_targets(table, using.use(play, option, caster, (target.id,), user, situation, choice))
    refusing.unless_possible(play, cast, [target])
    special.refuse_if_impossible(play, cast, [target])
    return cast
