"""The spells that someone can cast."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.action import Action, ActionKind
from bot.model.character import Character
from bot.model.spell import Spell
from bot.model.table import Table
from bot.rules.actions.option import Group, Option
from bot.rules.magic import cast, casters, choosing_slots, concentration, fixed, shaping, slots
from bot.rules.powers.monsters import monster_powers
from bot.srd import spells
from bot.srd.index import spelling


def options(table: Table, actor: Character, typed: str = "", *, higher_slots: bool = False) -> Iterator[Option]:
    """Spell-like abilities, what is prepared, and then the rest from the highest. `typed` is a part of the name.

    With `higher_slots`, a spell is not spent while a slot above its level could pay for it.
    """
    wanted = names.key(typed)
    innate = (each for each in monster_powers.spell_like(table, actor) if wanted in names.key(each.name))
    yield from (_with_concentration(each, actor, shaping.NONE) for each in innate)
    if not (classes := casters.of(actor)):
        return
    pools = slots.pools(actor)
    highest = {each.empty.class_name: each.empty.level for each in pools}
    prepared = dict.fromkeys((each.spell, each.metamagic) for each in actor.magic.prepared)
    first = ((spell, each) for name, each in prepared if (spell := spells.exact(name, table.spells)))
    found = [(spell, casters.ways(classes, spell), written) for spell, written in first]
    found = [each for each in found if wanted in names.key(shaping.in_a_name(each[2], each[0].name))]
    found += ((s, ways, "") for s, ways in casters.repertoire(classes, table.spells) if wanted in s.name.lower())
    if wanted:
        found.sort(key=lambda each: not each[0].name.lower().startswith(wanted))
    seen = set()
    for spell, ways, written in found:
        within = [w for w in ways if w.level <= highest.get(w.caster.name, -1) and w.caster.can_reach(w.level)]
        if within and (spell.name, written) not in seen:
            seen.add((spell.name, written))
            with suppress(Refusal):  # Metamagic that an edited export has garbled.
                shaped = shaping.read(written)
                listed = _listed(actor, spell, shaped, within, pools)
                if listed.spent and higher_slots:
                    listed = _listed(actor, spell, shaped._replace(higher_slot=True), within, pools)
                yield listed


def has_any(actor: Character) -> bool:
    return bool(casters.levels_of(actor)) or any(monster_powers.spell_like(Table(), actor))


def _listed(
    actor: Character,
    spell: Spell,
    shaped: shaping.Shaping,
    ways: Sequence[casters.Way],
    pools: Sequence[slots.Pool],
) -> Option:
    found = choosing_slots.sources(pools, ways, spell, shaped)
    left = sum({each.slot: each.castings for each in found}.values())
    way = found[0].way if found else ways[0]
    level = found[0].slot.level if left else shaped.slot(way.level)

    def build(choice: str | None) -> Action:
        return cast.action(actor, spell, shaped, cast.from_a_slot(actor, spell, shaped, None), choice)

    def choices() -> list[str]:
        return cast.choices(actor, spell, casters.level_for(way.caster, spell), way.caster)

    name, detail = shaping.in_a_name(shaped.written(way.level), spell.name), f"{slots.label(level)} · {left} left"
    if left and found[0].higher:
        detail = f"{slots.label(shaped.slot(way.level))} · takes a {slots.ordinal(level)}-level slot"
    return Option(name, Group.SPELL, ActionKind.SPELL, build, detail, choices, spent=not left)


def named(table: Table, text: str) -> tuple[Spell, shaping.Shaping]:
    """A spell, with any metamagic before or after its name. Silent image is a spell of its own."""
    shaped, rest = shaping.NONE, names.key(text[:200])
    while not spells.exact(rest, table.spells) and (step := shaping.leading(rest)) and step[1]:
        if any(name.lower().startswith(rest) for name in spells.every()):
            break
        shaped, rest = shaped.with_that_of(step[0]), step[1]
    if not spells.exact(rest, table.spells) and (found := _with_metamagic_last(table, rest)):
        return found[0], shaped.with_that_of(found[1])
    return spells.find(text if shaped == shaping.NONE else rest, table.spells), shaped


def _with_metamagic_last(table: Table, text: str) -> tuple[Spell, shaping.Shaping] | None:
    for gap in re.finditer(r"[ ,(]+", text):
        if spell := spells.meant(text[: gap.start()], table.spells):
            with suppress(Refusal):
                if (shaped := shaping.read(text[gap.end() :].removesuffix(")"))).feats:
                    return spell, shaped
    return None


def choice_apart(table: Table, actor: Character, text: str) -> tuple[str, str | None]:
    """What names the spell, and any choice that was typed as a part of its name."""
    found = spells.with_a_choice(text, table.spells)
    innate = (spelling(each.name) for each in monster_powers.spell_like(table, actor))
    if found is None or spelling(text) in innate or _with_metamagic_last(table, names.key(text[:200])):
        return text, None
    return found[0].name, found[1]


def settled(table: Table, actor: Character, text: str) -> tuple[str, shaping.Shaping]:
    """The proper name of what was typed, which may be that of a spell-like ability alone."""
    for each in monster_powers.spell_like(table, actor):
        if spelling(each.name) == spelling(text):
            return each.name, shaping.NONE
    spell, shaped = named(table, text)
    return spell.name, shaped


def option(
    table: Table,
    actor: Character,
    name: str,
    shaped: shaping.Shaping,
    caster_level: int | None = None,
    dc: int | None = None,
) -> Option:
    """`name` comes from `settled`. Someone who has it both ways uses their spell-like ability before a slot."""
    innate = [each for each in monster_powers.spell_like(table, actor) if name in (each.name, _bare(each.name))]
    ability = min(innate, key=lambda each: each.spent, default=None)
    if ability and caster_level is None:
        spell = spells.exact(_bare(name), table.spells)
        if not ((ability.spent or shaped.feats) and spell and casters.ways(casters.of(actor), spell)):
            return _with_concentration(_spell_like(ability, spell, shaped, dc), actor, shaped)
    spell = spells.exact(name, table.spells) or spells.find(_bare(name), table.spells)
    if caster_level is None:
        terms = cast.from_a_slot(actor, spell, shaped, dc)
    else:
        terms = cast.at_a_given_level(actor, spell, shaped, caster_level, dc)
    return Option(
        name,
        Group.SPELL,
        ActionKind.SPELL,
        lambda choice: cast.action(actor, spell, shaped, terms, choice),
        choices=lambda: cast.choices(actor, spell, terms.caster_level, terms.caster),
    )


def _bare(name: str) -> str:
    return name.partition(" (")[0]


def _spell_like(ability: Option, spell: Spell | None, shaped: shaping.Shaping, dc: int | None) -> Option:
    if shaped.feats:
        raise Refusal(f"{ability.name} is a spell-like ability, and takes no metamagic. Give caster_level as well.")
    if dc is None:
        return ability
    if spell is None:
        raise Refusal(f"{ability.name} has a DC of its own. Leave out dc.")

    def build(choice: str | None) -> Action:
        usual = ability.build(choice)
        return fixed.option(spell, usual.level or 1, dc, costs=usual.costs).build(choice)

    return ability._replace(build=build)


def _with_concentration(ability: Option, actor: Character, shaped: shaping.Shaping) -> Option:
    def build(choice: str | None) -> Action:
        return concentration.with_checks(ability.build(choice), actor, defensively=shaped.defensively)

    return ability._replace(build=build)
