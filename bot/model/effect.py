"""An effect on a character, as it is stored."""

from bot.core.limits import Score, Snowflake, Tally
from bot.model.action import Triggers
from bot.model.effect_template import EffectTemplate
from bot.model.use import Pending


class Effect(EffectTemplate, frozen=True, kw_only=True):
    """In a fight, its rounds count from `since_round`, at the place in the order where it began."""

    since_round: Tally = 1
    since_entry: Tally | None = None
    pending: Pending | None = None  # What happens as it ends, such as a poison's second save.
    stamp: Snowflake = 0  # For what a poison brought on: the action that gave the dose.
    casting: Snowflake = 0  # For a spell's: the action that cast it. All that it left is dispelled by one check.
    by: Snowflake | None = None  # The member who put it there. Events never hold it.
    caster: Tally | None = None
    level: Score = 0  # The caster's, where it is known.
    secret: bool = False  # An NPC brought it, and its length and DCs are among that one's numbers.
    triggers: Triggers = ()
    suppressed: EffectTemplate | None = None  # All that it does, while some of that is held off.
