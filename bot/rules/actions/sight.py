"""What an attacker and a target can see of each other."""

from typing import NamedTuple

from bot.core.value import replace
from bot.model.character import Character
from bot.model.effect import Effect
from bot.model.effect_template import IMAGES, Flag
from bot.model.stats import Stat
from bot.rules.damage import protections
from bot.rules.powers.monsters import innate
from bot.rules.stats import feats, worn
from bot.rules.stats.figures import Circumstances, stat

_TOTAL_CONCEALMENT = 50
_BLINKING = 20  # Of their own attacks.


class MissChance(NamedTuple):
    percent: int = 0
    rerolled: bool = False  # By Blind-Fight.
    concealed: bool = False  # So that there is no sneak attack.

    @property
    def share(self) -> float:
        once = self.percent / 100
        return once * once if self.rerolled else once


def miss_chance(attacker: Character, target: Character, at: Circumstances) -> MissChance:
    """Miss chances never add up: the one that hinders more is rolled."""
    blind = attacker.has_flag(Flag.BLIND) and not innate.of(attacker, "sees")
    ranged = bool(at.attack and at.attack.ranged)
    blinking = _BLINKING * attacker.has_flag(Flag.BLINKING)
    if not (blind or target.effects or target.items):
        return MissChance(blinking)

    def percent(*, concealing: bool) -> int:
        held = (e for e in target.effects if (Flag.NO_CONCEALMENT not in e.flags) == concealing)
        fooling = tuple(each for each in held if not _sees_through(attacker, target, each))
        cloaked = target.items if concealing and not _sees_truly(attacker) else ()
        hiding = replace(target, effects=fooling, items=cloaked)
        return stat(hiding, Stat.MISS_CHANCE, at).value if fooling or cloaked else 0

    concealment = max(percent(concealing=True), _TOTAL_CONCEALMENT * blind)
    precise = ranged and concealment < _TOTAL_CONCEALMENT and feats.has_feat(attacker, "Improved Precise Shot")
    concealed = bool(concealment) and not precise
    if not concealed or attacker.has_flag(Flag.SURE_AIM):
        concealment = 0
    hidden = MissChance(concealment, not ranged and feats.has_feat(attacker, "Blind-Fight"), concealed)
    other = MissChance(max(percent(concealing=False), blinking), concealed=concealed)
    return max(other, hidden, key=lambda each: each.share)


def lost_on(target: Character, attacker: Character, *, ranged: bool) -> list[Effect]:
    """The attacker's effects that give them no edge over this target."""
    invisible = [each for each in attacker.effects if Flag.INVISIBLE in each.flags]
    unmoved = invisible and (target.has_flag(Flag.BLIND) or (not ranged and feats.has_feat(target, "Blind-Fight")))
    return [each for each in invisible if unmoved or _sees_through(target, attacker, each)]


def images(attacker: Character, target: Character) -> int:
    """They fool nobody who cannot see them, or sees through them."""
    held = protections.wards(target, IMAGES) if target.effects else []
    if not (held and held[0].ward) or attacker.has_flag(Flag.BLIND) or _sees_truly(attacker):
        return 0
    unseen = any(Flag.INVISIBLE in each.flags and not _sees_through(attacker, target, each) for each in target.effects)
    return 0 if unseen else held[0].ward.points


def _sees_through(viewer: Character, holder: Character, effect: Effect) -> bool:
    if _sees_truly(viewer) or holder.has_flag(Flag.OUTLINED):
        return Flag.INVISIBLE in effect.flags or Flag.ILLUSORY in effect.flags
    return Flag.INVISIBLE in effect.flags and (
        viewer.has_flag(Flag.SEES_INVISIBLE) or worn.wears(viewer, "Robe of eyes")
    )


def _sees_truly(viewer: Character) -> bool:
    """Blindsight, too, is fooled by neither invisibility nor illusion."""
    return viewer.has_flag(Flag.TRUE_SEEING) or bool(innate.of(viewer, "sees"))
