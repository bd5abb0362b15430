"""The sheet's statistics. Each starts with the figure as it stands now, then what changed it."""

from collections.abc import Sequence

from bot.core import kinds, names
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction, Trait, clauses, reduction_written
from bot.model.settings import Settings
from bot.model.stats import ABILITIES, SAVES, ArmorClass, Share, Stat, ac_written
from bot.model.weapon_text import weapon_written
from bot.rules import modifiers
from bot.rules.combat import armor_class
from bot.rules.injury import defenses, protections, systems
from bot.views.dice import shares
from bot.views.text import clipped, plain

STATISTICS = {**SAVES, Stat.INIT: "Initiative", Stat.HEAL: "Heal"}


def statistics(settings: Settings, character: Character) -> dict[str, str]:
    """Those short enough to stand side by side. An unknown one is left out."""
    fields, system = {}, systems.system_for(settings)
    for stat, name in STATISTICS.items():
        base = modifiers.on_the_sheet(character, stat)
        if base is not None and (base or stat is not Stat.HEAL):
            total = modifiers.total(system, character, stat).plus("wounds", system.penalty(character))
            fields[name] = f"{total.bonus:+}{_changes(total.shares)}"
    if ac := _armor_class(character):
        fields["AC"] = ac
    if reduction := _reduction(settings, character):
        fields["DR"] = reduction
    return fields


def at_length(character: Character) -> dict[str, str]:
    held = protections.of(character)
    negative = character.health.lost(kinds.NEGATIVE_LEVELS)
    lent = [effect.name for effect in character.effects if effect.defenses != Defenses()]
    # The DR field says all there is to say of a plain one.
    only_dr = not lent and held == Defenses(reductions=tuple(Reduction(each.amount) for each in held.reductions))
    fields = {
        "Abilities": ", ".join(filter(None, (_ability(character, ability) for ability in ABILITIES))),
        "Negative levels": str(negative or ""),
        "Defenses": plain("; ".join(clauses(held)) + (f" (with {names.listed(lent)})" if lent else "")) * (not only_dr),
        "Attacks": "\n".join(plain(weapon_written(weapon)) for weapon in character.weapons),
        "Not applied by the bot": plain("; ".join(held.unapplied)),
    }
    return {name: value for name, value in fields.items() if value}


def armor_class_now(character: Character) -> ArmorClass | None:
    normal = armor_class.total(character)
    if normal is None or character.ac is None:
        return None
    touch = armor_class.total(character, touch=True)
    alert = protections.has(character, Trait.UNCANNY_DODGE)
    denied = None if character.ac.flat_footed is None else armor_class.total(character, denied=not alert)
    return ArmorClass(normal.value, touch.value if touch else None, denied.value if denied else None)


def _changes(parts: Sequence[Share]) -> str:
    return f" ({clipped(shares(parts), 120)})" if parts else ""


def _armor_class(character: Character) -> str:
    now, normal = armor_class_now(character), armor_class.total(character)
    return ac_written(now) + _changes(normal.shares) if now and normal else ""


def _reduction(settings: Settings, character: Character) -> str:
    """Armour's share is counted in."""
    armor = defenses.armor_reduction(settings, character)
    own = protections.of(character).reductions or (Reduction(0),) * bool(armor)
    written = (reduction_written(replace(each, amount=each.amount + armor)) for each in own)
    return clipped(plain(", ".join(each if character.npc else each.removesuffix("/—") for each in written)), 200)


def _ability(character: Character, ability: Stat) -> str:
    scores, health = dict(character.abilities), character.health
    losses = (Share("damage", -health.lost(ability)), Share("drain", -health.lost(f"{ability} drain")))
    changes = _changes([*modifiers.from_effects(character, ability), *(loss for loss in losses if loss.amount)])
    if ability not in scores:
        return f"{ability.capitalize()} unknown{changes}" if changes else ""
    score = modifiers.score(character, ability)
    return f"{ability.capitalize()} —" if score is None else f"{ability.capitalize()} {score}{changes}"
