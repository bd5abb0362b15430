"""A spell's bonus that a typed total may hold already, and settling whether it does."""

from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.effect_template import EffectTemplate
from bot.model.events.base import who
from bot.model.events.roster import Learnt
from bot.model.stats import SAVES, Bonus, BonusType, Stat
from bot.rules.play import Play, refuse_if_waiting
from bot.rules.stats import figures, totals

# The bonuses that gear gives for good, and so a total may have in it.
DOUBTFUL = {
    BonusType.ARMOR: (Stat.AC, "armor bonus"),
    BonusType.SHIELD: (Stat.AC, "shield bonus"),
    BonusType.NATURAL_ENHANCEMENT: (Stat.AC, "enhancement to natural armor"),
    BonusType.DEFLECTION: (Stat.AC, "deflection bonus"),
    BonusType.RESISTANCE: (Stat.SAVES, "resistance bonus"),
}


def in_doubt(character: Character, effect: EffectTemplate) -> list[BonusType]:
    """The types of the effect's bonuses that a typed total may hold already, in which case they should not stack."""
    reaching = (each for each in effect.modifiers if each.amount > 0 and each.stat in (Stat.AC, Stat.SAVES, *SAVES))
    kinds = dict.fromkeys(each.type for each in reaching if each.type in DOUBTFUL and not character.monster)
    return [kind for kind in kinds if _room(character, kind) > 0 and not _is_known(character, kind)]


def settle(play: Play, character: Character, kind: BonusType, amount: int) -> None:
    """The total stays, and the part comes out of its remainder. With 0, the question is not asked again."""
    refuse_if_waiting([character])
    if kind not in DOUBTFUL or not 0 <= amount <= 100:
        raise Refusal("Give that bonus as a whole number from 0 to 100.")
    key, called = DOUBTFUL[kind]
    printed = (*(each for each in character.printed if each.type is not kind), Bonus(key, amount, kind, called))
    play.put(totals.edited(character, printed=printed, armor=amount if kind is BonusType.ARMOR else character.armor))
    play.emit(Learnt(who(character), f"their own {called} is {amount:+}, and is inside the total"))


def _room(character: Character, kind: BonusType) -> int:
    if kind is BonusType.RESISTANCE:
        return min((rest for save in SAVES if (rest := figures.remainder(character, save)) is not None), default=0)
    armor = None if kind is BonusType.DEFLECTION else figures.remainder(character, Stat.AC, BonusType.OTHER_ARMOR)
    return (figures.remainder(character, Stat.AC) or 0) if armor is None else armor


def _is_known(character: Character, kind: BonusType) -> bool:
    parts = figures.stat(character, Stat.FORT if kind is BonusType.RESISTANCE else Stat.AC).own
    return any(each.type is kind for each in (*parts, *character.printed))
