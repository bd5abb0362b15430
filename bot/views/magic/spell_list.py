"""A caster's slots, what is in them and what they know."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.core import kinds
from bot.core.numbers import plural
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.spell import Spell
from bot.parse.class_options import SPECIALISTS
from bot.rules.actions.option import Option
from bot.rules.magic import casters, casting, slots, spell_lists
from bot.views.components import Button, Page
from bot.views.reply import NEUTRAL, Reply, paged
from bot.views.text import GAP, bold, clipped, dotted, plain, whole

_LONGEST_LINE = 1_500


class SpellsPage(Page, frozen=True, tag="spells"):
    pass


class OpenSpells(Page, frozen=True, tag="slots"):
    pass


def buttons(character: Character) -> list[Button]:
    return [Button("Spells", OpenSpells(character.id))] * casting.has_any(character)


def card(character: Character, innate: Sequence[Option], defined: Sequence[Spell], page: int = 0) -> Reply:
    lines = [line for each in casters.of(character) for line in (GAP, *_of_a_class(character, each, defined))]
    if innate:
        lines += [GAP, "**Spell-like abilities**", *map(_of_an_ability, innate)]
    lines = lines[1:] or [
        "No spells. Set `levels` with `/character edit`, like `wizard 5`, or `/cast` with `caster_level`."
    ]
    if defined:
        lines += [GAP, "**This table's own spells**", _names([each.name for each in defined])]
    return paged(f"{plain(character.name)}'s spells", lines, NEUTRAL, SpellsPage(character.id, page), 3_800)


def _of_an_ability(ability: Option) -> str:
    parts = [plain(ability.name), ability.detail]
    with suppress(Refusal):
        action = ability.build(next(iter(ability.choices()), None))
        parts += [f"CL {action.level}", f"DC {action.dc}" * bool(action.dc)]
    return dotted([parts[0], *map(whole, filter(None, parts[1:]))])


def _of_a_class(character: Character, caster: casters.Caster, defined: Sequence[Spell]) -> Iterator[str]:
    ability = casters.ABILITY[caster.name].capitalize()
    title = caster.name.capitalize() + f" ({', '.join(caster.options).title()})" * bool(caster.domains or caster.school)
    score = f"{ability} {'unknown' if caster.score is None else caster.score}"
    yield dotted([bold(title), whole(f"caster level {caster.caster_level}"), whole(score)])
    pools = [each for each in slots.pools(character) if each.empty.class_name == caster.name]
    known = spell_lists.known_by_level(defined, caster.name, character.magic.known)
    for level in sorted({each.empty.level for each in pools} | known.keys()):
        yield from _of_a_level(caster, level, [each for each in pools if each.empty.level == level])
        if level in known:
            most = f" ({len(known[level])} of {slots.most_known(caster, level)})" if caster.name != "wizard" else ""
            yield f"↳ *{'Book' if caster.name == 'wizard' else 'Known'}{most}:* {_names(sorted(known[level]))}"
    if caster.name not in casters.SPONTANEOUS and any(each.open for each in pools):
        yield "*An open slot takes any spell that they could prepare: Cast, in `/play`, lists them.*"
    if focused := [f"{bonus:+} {each}" for each in SPECIALISTS.values() if (bonus := casters.focus(character, each))]:
        yield f"*DCs: {', '.join(focused)}.*"
    if not pools:
        yield "No slots yet."
    if caster.score is None:
        yield f"*Bonus spells and DCs need {ability}: set `abilities` with `/character edit`.*"
    if caster.name == "cleric" and not caster.domains:
        yield "*Domain slots need domains in `levels`, like `cleric 5 (Fire, Sun)`.*"
    if lost := character.health.lost(kinds.NEGATIVE_LEVELS):
        yield f"*Counting {plural(lost, 'negative level')}.*"


def _of_a_level(caster: casters.Caster, level: int, pools: Sequence[slots.Pool]) -> Iterator[str]:
    counts = [whole(f"{slots.sort_of(p.empty)} " * p.empty.special + f"{p.left} / {p.total}") for p in pools]
    if not caster.can_reach(level):
        counts.append(f"needs {casters.ABILITY[caster.name].capitalize()} {10 + level}")
    elif pools and (dc := caster.dc(level)):
        counts.append(whole(f"DC {dc}"))
    yield f"**{slots.ordinal(level) if level else 'Level 0'}:** {dotted(counts or ['no slots'])}"
    for pool in (each for each in pools if each.left and each.ready):
        sort = f"*{slots.sort_of(pool.empty).capitalize()}:* " * pool.empty.special
        yield f"↳ {sort}{_names(spell_lists.counted(pool.ready))}" + f", *{pool.open} open*" * bool(pool.open)


def _names(listed: Sequence[str]) -> str:
    return clipped(plain(", ".join(listed)), _LONGEST_LINE)
