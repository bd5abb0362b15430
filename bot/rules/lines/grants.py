"""One item inside an effect's brackets that needs no roll: a modifier, a defence, a state or a change to a weapon."""

from bot.core import kinds, limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.defenses import Defenses, Immunity, combined
from bot.model.effect_template import (
    OF_THE_PIECE,
    RANGED_WEAPONS,
    TO_THE_LEAST,
    WEAPONS,
    Aftermath,
    EffectTemplate,
    Flag,
    Ward,
)
from bot.model.stats import Bonus, BonusType, Stat
from bot.parse.attacks import options
from bot.parse.defenses import defenses
from bot.parse.modifiers import changes
from bot.rules.effects import weapon_kinds
from bot.rules.lines import text

_SET_BY_THE_RULES = (Flag.MELDED, Flag.SUMMONED, Flag.RECHARGING, Flag.CASTING)
_FLAGS = {flag.replace("_", " "): flag for flag in Flag if flag not in _SET_BY_THE_RULES}
_ALL_HARM = (
    Immunity.WEAPONS, *kinds.ENERGY, "force", "negative", "untyped",
    Immunity.ABILITY_DAMAGE, Immunity.ENERGY_DRAIN, Immunity.DEATH,
)  # fmt: skip


def added(effect: EffectTemplate, item: str) -> EffectTemplate:
    plain = names.key(item)
    if all(each in _FLAGS for each in text.listed(plain)):
        return replace(
            effect, flags=tuple(dict.fromkeys((*effect.flags, *map(_FLAGS.__getitem__, text.listed(plain)))))
        )
    if found := text.whole(rf"absorbs (\d{{1,4}}) ({'|'.join((*kinds.ENERGY, *kinds.OTHER))})", plain):
        return replace(effect, ward=Ward(found[2], int(found[1])))
    if found := text.whole(r"(dr .+) for (\d{1,4}) points( against ranged)?", plain):
        against = RANGED_WEAPONS if found[3] else WEAPONS
        return replace(effect, ward=Ward(against, int(found[2]), defenses(found[1]).reductions[0]))
    if plain == "no dispel":
        return replace(effect, descriptors=tuple(each for each in effect.descriptors if each != "spell"))
    if found := text.whole(r"(str|dex|con|int|wis|cha) becomes 1", plain):
        return replace(effect, modifiers=(*effect.modifiers, Bonus(Stat(found[1]), TO_THE_LEAST)))
    if found := text.whole(r"\+(\d{1,2}) enhancement to (armor|shield)", plain):
        return replace(
            effect, modifiers=(*effect.modifiers, Bonus(Stat.AC, int(found[1]), BonusType(found[2]), OF_THE_PIECE))
        )
    if found := text.whole(r"\+(\d{1,2}) more natural armor", plain):
        return replace(effect, modifiers=(*effect.modifiers, Bonus(Stat.AC, int(found[1]), BonusType.OTHER_ARMOR)))
    if found := text.whole(r"([+-]\d{1,2}) (?:(sacred|profane) )?(turning|rebuking)", plain):
        bonus = Bonus(Stat.CHA_CHECK, int(found[1]), BonusType(found[2] or ""), only=found[3])
        return replace(effect, modifiers=(*effect.modifiers, bonus)) if bonus.amount else effect
    if found := text.whole(r"distracts dc (\d{1,2})", plain):
        return replace(effect, distraction=int(found[1]))
    if found := text.whole(r"\+(\d) hit dice", plain):
        return replace(effect, hit_dice=int(found[1]))
    if plain == "beyond harm":
        return replace(effect, defenses=combined(effect.defenses, Defenses(immune=_ALL_HARM)))
    if found := text.whole(r"size ([+-][1-8])", plain):
        return replace(effect, size_steps=int(found[1]))
    if found := text.whole(r"base attack (\d{1,3})", plain):
        return replace(effect, base_attack=text.number(found[1], limits.SCORE))
    if found := text.whole(r"family ([a-z]{1,20})(?: (\d))?", plain):
        return replace(effect, family=found[1], rank=int(found[2] or 0))
    if found := text.whole(rf"then ({'|'.join(Aftermath)})", plain):
        return replace(effect, aftermath=Aftermath(found[1]))
    if found := text.whole(r"weapon deals (.+)", plain):
        return replace(effect, extra=effect.extra + options.extra(found[1])[0])
    if found := text.whole(rf"weapon counts as ({'|'.join(kinds.QUALITIES)})", plain):
        return replace(effect, qualities=(*effect.qualities, found[1]))
    if found := text.whole(rf"only on ({'|'.join(weapon_kinds.KINDS)})", plain):
        return replace(added(effect, "on a weapon"), weapon=found[1])
    if found := text.whole(r"stops (.+)", plain):
        stopped = tuple(names.label(each, "thing that it stops") for each in text.listed(found[1]))
        return replace(effect, defenses=combined(effect.defenses, Defenses(immune=stopped)))
    if found := text.whole(r"counts as (.+)", plain):
        return replace(effect, descriptors=(*effect.descriptors, *text.listed(found[1])))
    given = changes(item)
    if len(effect.modifiers + given.modifiers) > limits.MODIFIERS:
        raise Refusal(f"An effect holds at most {limits.MODIFIERS} modifiers. Split it into two.")
    return replace(
        effect, modifiers=effect.modifiers + given.modifiers, defenses=combined(effect.defenses, given.defenses)
    )
