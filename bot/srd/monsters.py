"""The creatures that /npc add knows."""

from functools import cache
from typing import Any

import msgspec

from bot.core import data_files, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.character import Character
from bot.model.defenses import Defenses, Reduction, Regeneration, Trait
from bot.model.effect import Effect
from bot.model.effect_template import Flag
from bot.model.skills import Ranks
from bot.model.stats import ABILITIES, ArmorClass, Bonus, BonusType, Size, Stat
from bot.model.weapon import Poison, PoisonDamage
from bot.parse.creature_types import IMMUNE_TO, with_grants
from bot.parse.defense_words import IMMUNITIES
from bot.parse.poison import poison_damage
from bot.parse.skills import skill
from bot.rules.stats import feats, totals
from bot.srd import templates
from bot.srd.index import Index, Row
from bot.srd.monster_attacks import weapons_of
from bot.srd.npc import npc_sheet

Figures = dict[str, Any]

# Without these a name still means the same creature. Without spawn, vine or skeleton it means another.
_OPTIONAL_WORDS = (
    "dragon elemental snake form level astral construct headed hydra object archon bear beetle golem whale mantis "
    "cube jelly mound mephit devil barbazu cornugon hamatula kyton osyluth"
)
_ALWAYS_INVISIBLE = ("Invisible Stalker", "Phantom Fungus", "Pixie")
_INVISIBILITY = Effect(
    name="Natural invisibility",
    modifiers=(Bonus(Stat.ATTACK, 2), Bonus(Stat.MISS_CHANCE, 50, BonusType.CONCEALMENT)),
    flags=(Flag.UNSEEN, Flag.INVISIBLE),
    descriptors=("invisible",),
    family="invisibility",
    rank=2,
    public=True,
)


class _Heading(msgspec.Struct):
    name: str
    shown: str = ""
    hp: int | None = None
    poison: dict[str, int | str] | None = None


@cache
def index() -> Index:
    """Each row keeps its figures as an undecoded line, which is far smaller."""
    rows = []
    for line in data_files.lines("monsters.jsonl"):
        heading = msgspec.json.decode(line, type=_Heading)
        if heading.hp is not None:
            spellings = {"name": heading.shown or heading.name, "srd_name": heading.name if heading.shown else ""}
            rows.append(spellings | {"line": line, "poisonous": "yes" if heading.poison else ""})
    return Index(rows, frozenset(_OPTIONAL_WORDS.split()))


def search(text: str) -> list[str]:
    listed = [row["name"] for row in index().search(text)]
    template, rest = templates.split(text)
    for row in index().search(rest) if template else ():
        figures = figures_of(row)
        if templates.fits(template, figures["type"], figures.get("subtypes", ()), figures.get("alignment") or ""):
            listed.append(f"{template.capitalize()} {row['name']}")
    return list(dict.fromkeys(listed))


def find(text: str, name: str | None = None) -> Character:
    """Under another `name`, the sheet's levels say which creature it is."""
    if names.key(text) == "psicrystal":
        raise Refusal("A psicrystal takes its numbers from its master. Make it with /character create.")
    template, rest = templates.split(text)
    sheet = templates.templated(_listed(rest), template) if template and not index().exact(text) else _listed(text)
    if name is None or names.key(name) == names.key(sheet.name):
        return sheet
    levels = replace(sheet.levels, text=f"{sheet.name}, {sheet.levels.text}")
    return replace(sheet, name=names.character_name(name), levels=levels)


def _listed(text: str) -> Character:
    row = index().find(text, "monster", "For any other, use /npc paste.")
    figures = figures_of(row)
    sheet = totals.edited(
        npc_sheet(row["name"], figures["type"], figures["hit_dice"], figures["hp"]),
        size=Size(figures["size"]),
        fort=figures["fort"],
        init=figures["init"],
        base_attack=figures.get("base_attack"),
        grapple=figures.get("grapple"),
        monster=row["name"],
        subtypes=tuple(figures.get("subtypes", ())),
        alignment=figures.get("alignment") or "",
        feats=tuple(feat for each in figures.get("feats", ()) for feat in feats.named(each, strict=False)),
        printed=tuple(Bonus(Stat.AC, amount, BonusType(kind), kind) for kind, amount in figures.get("ac_parts", ())),
        ref=figures.get("ref"),
        will=figures.get("will"),
        ac=ArmorClass(figures["ac"], figures.get("touch"), figures.get("flat_footed")),
        abilities=tuple((each, figures["abilities"][each]) for each in ABILITIES if each in figures["abilities"]),
        defenses=with_grants(_printed(figures), figures["type"], figures.get("subtypes", ()), figures["size"]),
        weapons=weapons_of(figures, poison_of(figures)),
    )
    if row["name"] in _ALWAYS_INVISIBLE:
        sheet = replace(sheet, effects=(_INVISIBILITY,))
    if "skills" not in figures and figures["type"] == "dragon":
        # The SRD leaves a true dragon's skills to the GM, but says that most have all the ranks they can in these.
        halves = 2 * (sheet.levels.level + 3)
        return replace(sheet, ranks=tuple(Ranks(skill(each), halves) for each in ("Listen", "Search", "Spot")))
    return totals.with_skills(sheet, {skill(each): total for each, total in figures.get("skills", {}).items()})


def figures_of(row: Row) -> Figures:
    return msgspec.json.decode(row["line"], type=Figures)


def poison_of(figures: Figures) -> Poison | None:
    if not (printed := figures.get("poison")):
        return None
    initial, secondary = (_toll(printed.get(stage, "none")) for stage in ("initial", "secondary"))
    name = f"{figures.get('shown', figures['name'])} poison"
    return Poison(name=name, dc=printed["dc"], initial=initial, secondary=secondary)


def _toll(text: str) -> PoisonDamage:
    return PoisonDamage(note="its wounds do not heal") if text == "no healing" else poison_damage(text)


def _printed(figures: Figures) -> Defenses:
    immune, regeneration = figures.get("immune", ()), figures.get("regeneration")
    unruled = [IMMUNE_TO + word for word in immune if word not in IMMUNITIES]
    return Defenses(
        reductions=tuple(msgspec.convert(each, Reduction) for each in figures.get("dr", ())),
        immune=tuple(word for word in immune if word in IMMUNITIES),
        resist=tuple(figures.get("resist", {}).items()),
        vulnerable=tuple(figures.get("vulnerable", ())),
        halves=tuple(figures.get("halves", ())),
        healed_by=tuple(figures.get("healed_by", {}).items()),
        regeneration=msgspec.convert(regeneration, Regeneration) if regeneration else None,
        fast_healing=figures.get("fast_healing", 0),
        traits=tuple(map(Trait, figures.get("traits", ()))),
        spell_resistance=figures.get("sr", 0),
        turn_resistance=figures.get("turn_resistance", 0),
        unapplied=(*figures.get("unapplied", ()), *unruled),
    )
