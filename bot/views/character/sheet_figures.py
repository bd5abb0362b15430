"""The sheet's statistics. Each starts with the figure as it stands now, then what changed it."""

from collections.abc import Sequence

from bot.core import kinds, names
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction, clauses, reduction_written
from bot.model.settings import Settings
from bot.model.stats import ABILITIES, SAVES, Bonus, Stat, ac_written
from bot.model.weapon import Weapon
from bot.model.weapon_text import weapon_written
from bot.rules.damage import defenses, protections
from bot.rules.injury import systems
from bot.rules.powers import monster_powers
from bot.rules.stats import abilities, classes, daily_uses, feats, figures, totals, weapon_lines
from bot.views.dice import itemized
from bot.views.text import clipped, plain, whole

STATISTICS = {**SAVES, Stat.INIT: "Initiative", Stat.BASE_ATTACK: "Base attack", Stat.GRAPPLE: "Grapple"}


def statistics(settings: Settings, character: Character) -> dict[str, str]:
    """An unknown one is left out."""
    fields, system = {}, systems.system_for(settings)
    if ac := _armor_class(character):
        fields["AC"] = ac
    for stat, name in STATISTICS.items():
        if figures.is_known(character, stat):
            total = system.stat(character, stat)
            wounds = [Bonus(stat, total.wounds, source="wounds")] * bool(total.wounds)
            fields[name] = f"{total.value:+}{_changes([*total.changes, *wounds])}"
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
        "Attacks": "\n".join(plain(weapon_written(each)) for each in _main_weapons(character)),
        "Powers": plain(", ".join(monster_powers.names_of(character))),
        "Sneak attack": f"{dice}d6" if (dice := classes.sneak_dice(character)) else "",
        "Daily uses": ", ".join(_daily(character, name, n) for name, n in daily_uses.of(character).items() if n != 0),
        "Abilities": ", ".join(filter(None, (_ability(character, ability) for ability in ABILITIES))),
        "Negative levels": str(negative or ""),
        "Defenses": plain("; ".join(clauses(held)) + (f" (with {names.listed(lent)})" if lent else "")) * (not only_dr),
        "Not applied by the bot": plain("; ".join(held.unapplied)),
    }
    return {name: value for name, value in fields.items() if value}


def _main_weapons(character: Character) -> list[Weapon]:
    """Thrown forms, and the fists of one who is armed and untrained in them, are in the sheet's menu."""
    lines = [w for w in weapon_lines.of(character) if not (w.worked_out and w.name.endswith(weapon_lines.THROWN))]
    if feats.has_feat(character, "Improved Unarmed Strike"):
        return lines
    return [each for each in lines if not (each.worked_out and each.name == weapon_lines.UNARMED)] or lines


def _daily(character: Character, name: str, most: int | None) -> str:
    written, used = daily_uses.written(name, most), dict(character.magic.used).get(name)
    if most and used:
        written = f"{max(0, most - used)} of {written.removesuffix('/day')} left"
    return f"{name} {whole(written) if most else written}"


def _changes(parts: Sequence[Bonus]) -> str:
    """A Cloak of Charisma +6 has its figure in its name."""
    parts = [replace(each, source=each.source.removesuffix(f" {each.amount:+}")) for each in parts]
    return f" ({clipped(itemized(parts), 120)})" if parts else ""


def _armor_class(character: Character) -> str:
    now = totals.armor_class(character)
    return ac_written(now) + _changes(figures.stat(character, Stat.AC).changes) if now else ""


def _reduction(settings: Settings, character: Character) -> str:
    """Armour's share is counted in."""
    armor = defenses.armor_reduction(settings, character)
    own = protections.of(character).reductions or (Reduction(0),) * bool(armor)
    written = (reduction_written(replace(each, amount=each.amount + armor)) for each in own)
    return clipped(plain(", ".join(each if character.npc else each.removesuffix("/—") for each in written)), 200)


def _ability(character: Character, ability: Stat) -> str:
    scores, health = dict(character.abilities), character.health
    lost = {"damage": health.lost(ability), "drain": health.lost(f"{ability} drain")}
    losses = (Bonus(ability, -amount, source=how) for how, amount in lost.items() if amount)
    changes = _changes([*abilities.from_items(character, ability), *abilities.changes(character, ability), *losses])
    if ability not in scores:
        return f"{ability.capitalize()} unknown{changes}" if changes else ""
    score = abilities.score(character, ability)
    return f"{ability.capitalize()} —" if score is None else f"{ability.capitalize()} {score}{changes}"
