"""Potions, oils, scrolls, wands and staffs: who may use one, and at what caster level and DC."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache

from bot.core import names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Hurdle, OnActor, Reach
from bot.model.character import Character
from bot.model.defenses import Trait
from bot.model.effect_template import Flag
from bot.model.item import Item
from bot.model.item_use import ItemUse
from bot.model.skills import Skill
from bot.model.spell import Spell
from bot.model.stats import Stat
from bot.model.table import Table
from bot.rules.actions.option import Group, Option
from bot.rules.crafting.spell_items import SpellItem, StoredSpell, lowest_caster_level
from bot.rules.damage import protections
from bot.rules.magic import casters, components, shaping, spell_actions
from bot.rules.powers import making
from bot.rules.powers.items import mishaps
from bot.rules.stats import abilities, classes, figures, skills
from bot.rules.treasure import spending
from bot.srd import magic, prices, spells
from bot.srd.index import Row, csv_rows

_DEVICE, _SKILL = mishaps.USE_MAGIC_DEVICE, Skill(Stat.USE_MAGIC_DEVICE)
_DEVICE_DC, _TO_EMULATE_A_SCORE, _SYNERGY_RANKS = 20, 15, 5
_FIRST_SPELLS = 4
_TRUSTED = "Their classes are not known, so it is taken on trust that they can use it."


def options(table: Table, actor: Character, item: Item) -> Iterator[Option]:
    baffled = actor.effects and mishaps.is_baffled(actor, item)
    why_not = f"{actor.name} failed with a natural 1, and cannot try that item again for a day." if baffled else None
    return (making.barred(each, why_not) for each in _spells_in(table, actor, item))


def _spells_in(table: Table, actor: Character, item: Item) -> Iterator[Option]:
    known = prices.known(item.item)
    if known and known.thing.name.startswith("Staff of "):
        rows = (row for row in _staffs() if row["staff"] == known.thing.name)
        yield from (_of_a_staff(actor, item, row, getattr(known.thing, "caster_level", 0)) for row in rows)
        return
    stored = known.thing if known else _unlisted(item.item)
    if isinstance(stored, StoredSpell) and (spell := _spell(table, stored.spell)):
        yield _of_one_spell(actor, item, stored, spell, known.energy if known else "")


@cache
def _staffs() -> list[Row]:
    return csv_rows("staffs.csv")


@lru_cache(maxsize=256)
def _unlisted(name: str) -> StoredSpell | None:
    """It may hold one of the table's own spells. A wand that was noted as empty holds none."""
    return None if re.search(r"\b0 charges", name) else magic.stored_spell(prices.without_charges(name))


def _spell(table: Table, name: str) -> Spell | None:
    return next((each for each in table.spells if names.key(each.name) == names.key(name)), None) or spells.exact(name)


def refuse_if_unable_to_command(actor: Character) -> None:
    """A wand, a staff and most other items take a spoken word."""
    _refuse_if_raging(actor)
    if actor.has_flag(Flag.SILENCED):
        raise Refusal(f"{actor.name} is silenced, and cannot speak an item's command word.")


def _refuse_if_raging(actor: Character) -> None:
    if actor.has_flag(Flag.RAGING):
        raise Refusal(f"{actor.name} is raging, and cannot use a scroll, a wand or a command word.")


def _of_one_spell(actor: Character, item: Item, stored: StoredSpell, spell: Spell, energy: str) -> Option:
    rank = spell.level if stored.level is None else stored.level
    level, form = stored.caster_level or lowest_caster_level(rank), stored.form
    name, drunk = prices.without_charges(item.item), form in (SpellItem.POTION, SpellItem.OIL)

    def build(choice: str | None) -> Action:
        made = spell_actions.action(
            spell, level, spell_actions.lowest_dc(rank), spell_level=rank, choice=energy or choice
        )
        if form is SpellItem.WAND:
            return _by_spell_trigger(actor, spell, replace(made, costs=(spending.of_charges(item, 1),)))
        made = replace(made, costs=(ItemUse(item),))
        return (
            _drunk(actor, replace(made, name=f"{form.capitalize()} of {stored.spell}"))
            if drunk
            else _read(actor, spell, rank, made, stored.tradition)
        )

    detail = spending.charges_written(spending.charges_in(item)) if form is SpellItem.WAND else f"{item.count:,} left"
    choices = tuple if energy else lambda: spell_actions.choices(spell, level)
    kind, spent = (
        ActionKind.POWER if drunk else ActionKind.SPELL,
        not (drunk or _may_try(actor, spell, stored.tradition)),
    )
    drinker = (actor.id,) if form is SpellItem.POTION else ()
    return Option(name, Group.ITEM, kind, build, detail, choices, spent, usual_targets=drinker)


def _may_try(actor: Character, spell: Spell, tradition: str = "") -> bool:
    return bool(_ways(actor, spell, tradition)) or _is_trusted(actor) or skills.is_trained(actor, _SKILL)


def _drunk(actor: Character, made: Action) -> Action:
    """Whoever drinks it is both its caster and its one target."""
    if protections.has(actor, Trait.INCORPOREAL):
        raise Refusal(f"{actor.name} is incorporeal, and cannot use a potion or an oil.")
    steps = tuple(step for each in made.steps for step in (each.steps if isinstance(each, OnActor) else (each,)))
    reach = Reach.CREATURES if made.reach in (Reach.SELF, Reach.AREA) else made.reach
    return replace(made, steps=steps, kind=ActionKind.POWER, reach=reach, most_targets=1, split=False)


def _ways(actor: Character, spell: Spell, tradition: str = "") -> list[casters.Way]:
    """The classes whose list has the spell. A paladin or a ranger counts from 1st level, and a barred school never."""
    early = [name for name in ("paladin", "ranger") if 0 < actor.levels.of(name) < _FIRST_SPELLS]
    able = list(casters.of(actor))
    if early:
        grown = replace(actor, levels=replace(actor.levels, classes=tuple((name, _FIRST_SPELLS) for name in early)))
        able += (each._replace(caster_level=0) for each in casters.of(grown))
    ways = (w for each in able if f"no {spell.school}" not in each.options for w in casters.on_the_list(each, spell))
    return [each for each in ways if _is_of(each.caster.name, tradition)]


def _is_of(class_name: str, tradition: str) -> bool:
    """A scroll that is not marked arcane or divine suits either."""
    return tradition in ("", classes.listed()[class_name]["casts"])


def _is_trusted(actor: Character) -> bool:
    """Whether they may have a class that the bot does not know, and so any spell on their list."""
    levels = actor.levels
    return not actor.monster and (
        not classes.are_known(levels) or any(n not in classes.listed() for n, _ in levels.classes)
    )


def _device(actor: Character, spell: Spell, dc: int, *, scroll: bool = False, name: str = _DEVICE) -> Hurdle:
    if not skills.is_trained(actor, _SKILL):
        raise Refusal(f"{spell.name} is not on {actor.name}'s spell list, and they are not trained in {_DEVICE}.")
    helped_by = (Stat.SPELLCRAFT, Stat.DECIPHER_SCRIPT) if scroll else ()
    synergy = 2 * sum(skills.ranks(actor, Skill(each)) >= _SYNERGY_RANKS for each in helped_by)
    return Hurdle(name, dc, figures.stat(actor, Stat.USE_MAGIC_DEVICE).value + synergy, first=True)


def _by_spell_trigger(actor: Character, spell: Spell, made: Action) -> Action:
    refuse_if_unable_to_command(actor)
    if _ways(actor, spell):
        return made
    if _is_trusted(actor) and not skills.is_trained(actor, _SKILL):
        return replace(made, remarks=(*made.remarks, _TRUSTED))
    return replace(made, hurdles=(_device(actor, spell, _DEVICE_DC),))


def _read(actor: Character, spell: Spell, rank: int, made: Action, tradition: str) -> Action:
    _refuse_if_raging(actor)
    if actor.has_flag(Flag.BLIND):
        raise Refusal(f"{actor.name} cannot see to read a scroll.")
    ways, remarks = _ways(actor, spell, tradition), list[str]()
    if _ways(actor, spell) and not _may_try(actor, spell, tradition):
        raise Refusal(f"That scroll is {tradition} and {actor.name}'s {spell.name} is not, so it takes {_DEVICE}.")
    best = max((w.caster for w in ways), key=lambda each: (each.can_reach(rank), each.caster_level), default=None)
    if best:
        check = Hurdle(mishaps.SCROLL_CHECK, made.level + 1, best.caster_level, first=True)
        hurdles, score, reader = [check] * (best.caster_level < made.level), best.score, best.name
    elif _is_trusted(actor) and not skills.is_trained(actor, _SKILL):
        hurdles, score, reader, remarks = [], None, _class_to_emulate(actor, spell, tradition), [_TRUSTED]
    else:
        hurdles, reader = (
            [_device(actor, spell, _DEVICE_DC + made.level, scroll=True)],
            _class_to_emulate(actor, spell, tradition),
        )
        score = abilities.score(actor, casters.ABILITY[reader])
    if score is not None and score < 10 + rank:
        needed = f"{casters.ABILITY[reader].capitalize()} {10 + rank}"
        if not skills.is_trained(actor, _SKILL):
            raise Refusal(f"A scroll of {spell.name} takes {needed}, and {actor.name} has {score}.")
        hurdles.append(
            _device(actor, spell, _TO_EMULATE_A_SCORE + 10 + rank, scroll=True, name=f"{_DEVICE} for {needed}")
        )
    arcane = reader * (classes.listed()[reader]["casts"] == "arcane")
    made = components.hindered(made, actor, spell, shaping.NONE, arcane)
    return replace(made, hurdles=(*hurdles, *made.hurdles), remarks=(*made.remarks, *remarks))


def _class_to_emulate(actor: Character, spell: Spell, tradition: str) -> str:
    """Of the classes that have the spell, the one whose casting ability is their highest."""
    having = [each for each in spells.levels_of(spell) if each in casters.ABILITY and _is_of(each, tradition)]
    having = having or ["wizard" if tradition == "arcane" else "cleric"]
    return max(having, key=lambda each: abilities.score(actor, casters.ABILITY[each]) or 0)


def _of_a_staff(actor: Character, item: Item, row: Row, own_level: int) -> Option:
    """It takes its wielder's score and feats, and their caster level if that is the higher."""
    spell, count = spells.every()[row["spell"]], int(row["charges"])

    def build(choice: str | None) -> Action:
        way = max(_ways(actor, spell), key=lambda w: (w.level + (w.caster.modifier or 0), w.caster.level), default=None)
        rank = int(row["heightened"] or (way.level if way else spell.level))
        level = max(own_level, casters.level_for(way.caster, spell) if way else 0)
        modifier = way.caster.modifier if way else None
        dc = spell_actions.lowest_dc(rank) if modifier is None else 10 + rank + modifier
        dc += casters.focus(actor, spell.school)
        made = spell_actions.action(
            spell, level, dc, spell_level=rank, choice=choice, penetration=casters.penetration(actor)
        )
        unknown = ["No casting score is known, so the DC is the lowest."] * bool(modifier is None and made.dc)
        made = replace(made, costs=(spending.of_charges(item, count),), remarks=(*made.remarks, *unknown))
        return _by_spell_trigger(actor, spell, made)

    left, name = spending.charges_in(item), f"{row['staff']}: {spell.name}"
    detail = f"{count} of {spending.charges_written(left)}"
    spent = left < count or not _may_try(actor, spell)
    return Option(
        name, Group.ITEM, ActionKind.SPELL, build, detail, lambda: spell_actions.choices(spell, own_level), spent
    )
