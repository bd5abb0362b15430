"""Dancing weapons. Once loosed, one is an effect on its wielder, who makes its attacks with /use."""

from collections.abc import Iterator

from bot.core import limits, names
from bot.core.armory import properties, table
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, AttackRoll, Moment, Reach, RemoveEffect, Trigger
from bot.model.character import Character
from bot.model.effect_template import ROUNDS_IN, EffectTemplate
from bot.model.stats import Stat
from bot.model.use import Situation
from bot.model.weapon import Attack
from bot.rules.actions.option import Group, Option
from bot.rules.combat import dropping, openings
from bot.rules.powers import making
from bot.rules.powers.items import weapon_properties
from bot.rules.powers.manoeuvres import held_weapons
from bot.rules.stats import base_attack, figures

_ROUNDS = 4
_RESTING = "Dancing weapon resting"


def options(actor: Character) -> Iterator[Option]:
    owned = (*(each.item for each in actor.items), *(each.name for each in actor.weapons))
    if not any("dancing" in each.lower() for each in owned):
        return
    resting = any(each.name == _RESTING for each in actor.effects)
    for attack in held_weapons.at_hand(actor):
        if properties.says(attack.name, "dancing") and attack.damage and not attack.ranged:
            yield making.barred(_option(actor, attack), f"{attack.name} cannot dance again yet." if resting else None)


def _option(actor: Character, attack: Attack) -> Option:
    return making.option(f"Dance: {attack.name}", Group.ITEM, lambda _: _loosed(actor, attack))


def _loosed(actor: Character, attack: Attack) -> Action:
    name = f"Loosed {attack.name}"[: limits.NAME_LENGTH].strip()
    grasped = (RemoveEffect((names.key(name),)), ApplyEffect(EffectTemplate(name=_RESTING, rounds=_ROUNDS)))
    grasp = Action(f"Grasp {attack.name}", grasped, kind=ActionKind.POWER, reach=Reach.SELF, effortless=True)
    fallen = dropping.dropped(attack, "Dropped")
    # A fight's end runs the dance out, too late for what lasts until then. A minute is time enough to pick it up.
    fallen = replace(fallen, effect=replace(fallen.effect, until=None, rounds=ROUNDS_IN["minute"]))
    triggers = (
        Trigger(Moment.USE, _on_its_own(actor, attack)),
        Trigger(Moment.USE, grasp),
        Trigger(Moment.END, Action("", (fallen,))),
    )
    effect = EffectTemplate(name=name, descriptors=(openings.without(attack),), rounds=_ROUNDS)
    return replace(
        making.single_target(f"Dance: {attack.name}", ApplyEffect(effect, triggers=triggers)), reach=Reach.SELF
    )


def _on_its_own(actor: Character, attack: Attack) -> Action:
    """It has their base attack and its own enhancement, but none of their Strength or feats."""
    figures.require(actor, Stat.BASE_ATTACK)
    assert attack.damage
    base, plus = base_attack.of(actor) or 0, attack.enhancement
    damage = replace(attack.damage, bonus=plus - ("silver" in attack.qualities))
    alone = replace(attack, count=1, damage=damage, threat=table.usual_threat(attack.name, damage.kind), poison=None)
    swings = (replace(alone, bonuses=(base + plus - 5 * each,)) for each in range(base_attack.attacks(base)))
    made = making.single_target(f"Dancing attack: {attack.name}", *(AttackRoll(each, apart=True) for each in swings))
    return weapon_properties.added_to(replace(made, kind=ActionKind.MENTAL), actor, Situation())
