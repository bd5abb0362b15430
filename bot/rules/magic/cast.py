"""One casting as an action: the spell at its caster's level and DC, with its metamagic, its costs and its hurdles."""

from typing import NamedTuple

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action
from bot.model.character import Character
from bot.model.cost import Cost, Experience, SlotUse
from bot.model.spell import Spell
from bot.model.stats import Stat
from bot.rules.lines.choosing import ChoiceWanted
from bot.rules.magic import (
    casters,
    choosing_slots,
    components,
    metamagic,
    recalling,
    shaping,
    spell_actions,
    summoning,
)
from bot.rules.stats import abilities, base_attack, creature, figures
from bot.srd import spells

_NO_SLOT = "Cast at a given level, so no slot is spent."


class Terms(NamedTuple):
    """What the caster brings to one casting."""

    spell_level: int  # Before metamagic.
    caster_level: int
    modifier: int | None  # None where only a DC was given.
    dc: int | None = None  # In place of the one that the rest gives.
    arcane_class: str = ""
    costs: tuple[Cost, ...] = ()
    remarks: tuple[str, ...] = ()
    dc_from: str = ""  # What was assumed, for a spell that has a DC.
    caster: "casters.Caster | None" = None  # Whose slot it is.
    class_name: str = ""  # That they cast it as, if any.


def from_a_slot(actor: Character, spell: Spell, shaped: shaping.Shaping, dc: int | None) -> Terms:
    shaping.refuse_unless_allowed(actor, spell, shaped)
    source = choosing_slots.source(actor, spell, shaped)
    caster, slot = source.way.caster, source.slot
    if caster.score is None and dc is None:
        ability = casters.ABILITY[caster.name].capitalize()
        raise Refusal(
            f"{actor.name}'s {ability} is unknown, and it sets their DCs and bonus spells. "
            f"Set abilities with /character edit, like {ability} 16, or give dc."
        )
    remarks = []
    if source.converted and not actor.npc:
        remarks.append(f"In place of {shaping.in_a_name(slot.metamagic, slot.spell)}.")
    if shaped.feats and (source.converted or caster.name in casters.SPONTANEOUS):
        remarks.append("With metamagic, it takes a full-round action" + " more" * bool(spell.casting_time) + ".")
    level, arcane_class = casters.level_for(caster, spell), caster.name * caster.is_arcane
    terms = Terms(source.way.level, level, caster.modifier, dc, arcane_class)
    return terms._replace(costs=(SlotUse(slot),), remarks=tuple(remarks), caster=caster, class_name=caster.name)


def at_a_given_level(
    actor: Character, spell: Spell, shaped: shaping.Shaping, caster_level: int, dc: int | None
) -> Terms:
    """With no slot. If a class of theirs has the spell, that class still gives the spell's level and the DC."""
    shaping.refuse_unless_allowed(actor, spell, shaped)
    way = next((way for each in casters.of(actor) for way in casters.on_the_list(each, spell)), None)
    level = way.level if way else spell.level
    if reason := shaping.why_not(shaped, spell, level, "", spontaneous=False):
        raise Refusal(reason)
    modifier, dc_from = way.caster.modifier if way else None, ""
    if modifier is None and dc is None:
        least = 10 + shaped.level(level)
        scores = ((abilities.score(actor, each) or 0, each) for each in (Stat.INT, Stat.WIS, Stat.CHA))
        score, ability = max(scores)
        modifier = abilities.modifier(max(score, least))
        dc_from = f"their {ability.capitalize()}" if score >= least else "the least score that can cast it"
    class_name = way.caster.name if way else ""
    return Terms(level, caster_level, modifier, dc, remarks=(_NO_SLOT,), dc_from=dc_from, class_name=class_name)


def choices(actor: Character, spell: Spell, level: int, caster: "casters.Caster | None") -> list[str]:
    recalls = recalling.offered(actor, spell)
    return summoning.allowed(spell, spell_actions.choices(spell, level), caster) if recalls is None else list(recalls)


def action(actor: Character, spell: Spell, shaped: shaping.Shaping, terms: Terms, choice: str | None) -> Action:
    level, focus = shaped.level(terms.spell_level), casters.focus(actor, spell.school)
    dc = terms.dc or max(1, 10 + level + (terms.modifier or 0) + focus)

    def figure(name: str) -> int:
        if name == "attack":
            figures.require(actor, Stat.BASE_ATTACK)
            return base_attack.of(actor) or 0
        modifier = dc - 10 - level - focus if terms.modifier is None else terms.modifier
        return {"modifier": modifier, "hd": creature.hit_dice(actor), "druid": int(terms.class_name == "druid")}[name]

    def read(spell: Spell, caster_level: int, choice: str | None) -> Action:
        caster_level, penetration = min(caster_level, limits.LEVEL), casters.penetration(actor)
        try:
            return spell_actions.action(
                spell, caster_level, dc, spell_level=level, choice=choice, penetration=penetration, figure=figure
            )
        except ChoiceWanted as wanted:
            allowed = summoning.allowed(spell, wanted.choices, terms.caster)
            raise ChoiceWanted(f"{spell.name} needs a choice: {names.listed(allowed, 'or')}.", allowed) from None

    recalls = recalling.offered(actor, spell)
    recalled = () if recalls is None else recalling.chosen(recalls, actor, spell, choice)
    made = read(spell, terms.caster_level, choice if recalls is None else None)
    if terms.caster and (aligned := summoning.as_cast(spell, made, terms.caster)) != spell:
        made = read(aligned, casters.level_for(terms.caster, aligned), choice)
    remarks = [f"Metamagic: {shaped.written(terms.spell_level)}."] * bool(shaped.feats) + list(terms.remarks)
    if idle := metamagic.idle(made, shaped.feats):
        remarks.append(f"The bot finds nothing in it to {names.listed(idle, 'or')}.")
    if terms.dc_from and made.dc and not actor.npc:
        remarks.append(f"The DC is from {terms.dc_from}. Give dc for another.")
    xp = max([spells.least_xp(spell), *(each.amount for each in made.costs if isinstance(each, Experience))])
    costs = (*terms.costs, Experience(xp)) if xp and terms.costs else terms.costs
    made = replace(metamagic.applied(made, shaped.feats), costs=(*costs, *recalled), remarks=(*remarks, *made.remarks))
    return components.hindered(made, actor, spell, shaped, terms.arcane_class)
