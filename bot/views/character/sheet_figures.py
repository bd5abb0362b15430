"""The sheet's statistics. Each starts with the figure as it stands now, then what changed it."""

from collections.abc import Sequence
from itertools import groupby

from bot.core import kinds, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import ActionKind
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction, Trait, clauses, reduction_written
from bot.model.health import Health
from bot.model.settings import Settings
from bot.model.stats import ABILITIES, SAVES, Bonus, Stat, ac_written
from bot.model.use import Situation
from bot.model.weapon import Attack, Weapon
from bot.model.weapon_text import in_sentence, part_written, weapon_written
from bot.rules.actions import as_it_stands, building
from bot.rules.damage import defenses, protections
from bot.rules.injury import systems
from bot.rules.powers.monsters import monster_powers
from bot.rules.stats import abilities, base_attack, classes, daily_uses, feats, figures, totals, weapon_lines
from bot.views.dice import itemized
from bot.views.text import clipped, plain, whole

STATISTICS = {**SAVES, Stat.INIT: "Initiative", Stat.BASE_ATTACK: "Base attack", Stat.GRAPPLE: "Grapple"}


def statistics(settings: Settings, character: Character) -> dict[str, str]:
    """Those short enough to stand side by side. An unknown one is left out."""
    fields, system = {}, systems.system_for(settings)
    if ac := _armor_class(character):
        fields["AC"] = ac
    for stat, name in STATISTICS.items():
        if stat is Stat.GRAPPLE and any(protections.has(character, each) for each in (Trait.INCORPOREAL, Trait.SWARM)):
            fields[name] = "—"
        elif figures.is_known(character, stat):
            total = system.stat(character, stat)
            if stat is Stat.BASE_ATTACK and (raised := (base_attack.of(character) or 0) - total.value):
                source = max(character.effects, key=lambda each: each.base_attack).name
                total = total._replace(changes=(*total.changes, Bonus(stat, raised, source=source)))
            wounds = [Bonus(stat, total.wounds, source="wounds")] * bool(total.wounds)
            fields[name] = f"{total.value:+}{_changes([*total.changes, *wounds])}"
    if reduction := _reduction(settings, character):
        fields["DR"] = reduction
    return fields


def at_length(settings: Settings, character: Character) -> dict[str, str]:
    held = protections.of(character)
    negative = character.health.lost(kinds.NEGATIVE_LEVELS)
    lent = [effect.name for effect in character.effects if effect.defenses != Defenses()]
    # The DR field says all there is to say of a plain one.
    only_dr = not lent and held == Defenses(reductions=tuple(Reduction(each.amount) for each in held.reductions))
    fields = {
        "Attacks": "\n".join(_attack(settings, character, each) for each in _main_weapons(character)),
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


def _attack(settings: Settings, character: Character, weapon: Weapon) -> str:
    """Their usual attack line, with a second line if effects or wounds change it."""
    system = systems.system_for(settings)
    if not (character.effects or character.health.losses or system.penalty(character)):
        return plain(weapon_written(weapon))
    sound = replace(character.unaffected(), health=Health())
    usual = next((each for each in weapon_lines.of(sound) if each.name == weapon.name), weapon)
    line = plain(weapon_written(usual))
    try:
        before, now = (
            as_it_stands.swings(system, who, building.attack(held, ActionKind.FULL_ATTACK), Situation())
            for who, held in ((sound, usual), (character, weapon))
        )
    except Refusal:  # More attacks than one action holds.
        return line
    return line if _swings(now) == _swings(before) else f"{line}\n↳ **{plain(f'now {_swings(now)}')}**"


def _swings(swings: list[Attack]) -> str:
    strikes = [list(alike) for _, alike in groupby(swings, lambda each: (each.name, each.damage))]
    return ", ".join(_strike(each, named=len(strikes) > 1) for each in strikes)


def _strike(alike: list[Attack], *, named: bool) -> str:
    name = in_sentence(alike[0].name) if named else ""
    bonuses = "/".join(f"{bonus:+}" for each in alike for bonus in each.bonuses)
    damage = f"({part_written(replace(alike[0].damage, kind=''))})" if alike[0].damage else ""
    return " ".join(filter(None, (name, bonuses, damage)))


def _daily(character: Character, name: str, most: int | None) -> str:
    written, used = daily_uses.written(name, most), dict(character.magic.used).get(name)
    if most and used:
        written = f"{max(0, most - used)} of {written.removesuffix('/day')} left"
    return f"{name} {whole(written) if most else written}"


def _changes(parts: Sequence[Bonus]) -> str:
    """In brackets. A source named for its figure, like Cloak of Charisma +6, does not say it twice."""
    parts = [replace(each, source=each.source.removesuffix(f" {each.amount:+}")) for each in parts]
    return f" ({clipped(itemized(parts), 120)})" if parts else ""


def _armor_class(character: Character) -> str:
    now = totals.armor_class(character)
    return ac_written(now) + _changes(figures.stat(character, Stat.AC).changes) if now else ""


def _reduction(settings: Settings, character: Character) -> str:
    """Their DR, with whatever the armor_dr variant adds."""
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
