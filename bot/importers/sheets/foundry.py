"""A Foundry VTT actor of the D35E or pf1 system. It holds no totals for attacks, and newer pf1 holds none at all."""

import re
from collections.abc import Iterator
from typing import Any

from bot.core import names
from bot.core.armory import properties
from bot.core.money import COPPER_PER
from bot.core.refusal import Refusal
from bot.importers.sheets import parts
from bot.importers.sheets.cells import cell, whole
from bot.importers.sheets.documents import MOST_OF_A_KIND, at, entries
from bot.importers.sheets.transcript import GearRow, SkillRow, Transcript, coins
from bot.model.stats import ABILITIES
from bot.rules.character.record import Entry, ListedSpell, Skip

_SYSTEM_IDS = ("_stats.systemid", "_stats.exportsource.systemid", "flags.exportsource.system")
_LISTS = {"di": "immune", "ci": "immune", "dv": "vulnerable"}
_CONDITIONS = {"paralyze": "paralysis", "energydrain": "energy drain", "deatheffects": "death effects"}
_CODES = (
    "apr=Appraise, blc=Balance, blf=Bluff, clm=Climb, coc=Concentration, crf=Craft, dsc=Decipher Script, "
    "dip=Diplomacy, dev=Disable Device, dis=Disguise, esc=Escape Artist, fog=Forgery, gif=Gather Information, "
    "han=Handle Animal, hea=Heal, hid=Hide, int=Intimidate, jmp=Jump, kar=Knowledge (arcana), "
    "kdu=Knowledge (dungeoneering), ken=Knowledge (engineering), kge=Knowledge (geography), "
    "khi=Knowledge (history), klo=Knowledge (local), kna=Knowledge (nature), kno=Knowledge (nobility), "
    "kpl=Knowledge (planes), kre=Knowledge (religion), lis=Listen, mos=Move Silently, opl=Open Lock, prf=Perform, "
    "pro=Profession, rid=Ride, src=Search, sen=Sense Motive, slt=Sleight of Hand, spl=Spellcraft, spt=Spot, "
    "sur=Survival, swm=Swim, tmb=Tumble, umd=Use Magic Device, uro=Use Rope, kps=Knowledge (psionics), "
    "aut=Autohypnosis, psi=Psicraft, upd=Use Psionic Device, acr=Acrobatics, fly=Fly, lin=Linguistics, "
    "per=Perception, ste=Stealth"
)
_SKILLS = dict(each.split("=") for each in _CODES.split(", "))


def is_actor(document: Any) -> bool:
    return isinstance(at(document, "items"), list) and "name" in document and isinstance(_body(document), dict)


def transcript(actor: dict[str, Any]) -> Transcript:
    body, items = _body(actor), entries(actor["items"])[:MOST_OF_A_KIND]

    def value(path: str) -> str:
        return cell(at(body, path))

    def of_type(*kinds: str) -> list[Any]:
        return [item for item in items if cell(at(item, "type")).lower() in kinds]

    system = next(filter(None, (cell(at(actor, path)) for path in _SYSTEM_IDS)), "")
    if system.lower() not in ("", "d35e", "pf1") or at(body, "attributes.savingthrows") is None:
        game = f" ({names.quoted(system)})" * bool(system)
        raise Refusal(f"That Foundry actor is for another game{game}. I read those of D35E and pf1.")
    if not any(value(f"attributes.savingthrows.{save}.total") for save in ("fort", "ref", "will")):
        raise Refusal(
            "That Foundry actor holds the parts of its hit points, saves and AC but not their totals, as newer pf1 "
            "exports do. Copy the totals from the open sheet into /character paste or /character create."
        )
    classes = list(_classes(of_type("class")))
    level = value("attributes.hd.total") or value("details.level.value")
    adds_up = sum(count for _, count, _ in classes) == whole(level)
    attacks = dict.fromkeys(names.quoted(cell(at(item, "name"))) for item in of_type("attack") or of_type("weapon"))
    skipped = [Skip(Entry.WEAPONS, name, "Foundry stores no totals for attacks") for name in attacks]
    reductions, unclear = _reductions(body, items)
    return Transcript(
        source="Foundry JSON",
        name=cell(actor["name"]),
        classes=" / ".join(f"{name} {count}" for name, count, _ in classes),
        level=level,
        hit_dice=" ".join(f"{count}d{die}" for _, count, die in classes) * adds_up,
        max_hp=value("attributes.hp.max"),
        fort=value("attributes.savingthrows.fort.total"),
        ref=value("attributes.savingthrows.ref.total"),
        will=value("attributes.savingthrows.will.total"),
        init=value("attributes.init.total"),
        ac=value("attributes.ac.normal.total"),
        touch=value("attributes.ac.touch.total"),
        flat_footed=value("attributes.ac.flatfooted.total"),
        abilities=[(ability, value(f"abilities.{ability}.total")) for ability in ABILITIES],
        kind=value("attributes.creaturetype"),
        reduction=value("traits.dr"),
        defenses=[*reductions, *_resistances(body), *_traits(body)],
        features=[cell(at(item, "name")) for item in of_type("feat")],
        skills=list(_skills(body)),
        race=next((cell(at(item, "name")) for item in of_type("race")), ""),
        size=value("traits.size"),
        alignment=value("details.alignment"),
        # An NPC's is what it is worth to those who beat it.
        xp=value("details.xp.value") * (cell(actor.get("type")).lower() == "character"),
        base_attack=value("attributes.bab.total"),
        grapple=value("attributes.cmb.total") * _is_for_35(body),
        feats=[
            cell(at(item, "name"))
            for item in of_type("feat")
            if cell(at(_body(item), "feattype") or at(_body(item), "subtype")).lower() == "feat"
        ],
        gear=[_gear(item) for item in of_type("weapon", "equipment", "consumable", "loot")],
        spells=[spell for item in of_type("spell") if (spell := _spell(body, item))],
        gold=coins((coin, _count(body, coin)) for coin in COPPER_PER),
        skipped=[Skip(Entry.DEFENSES, "Damage reduction", "the file holds it in parts")] * unclear + skipped,
    )


def _body(document: Any) -> Any:
    """Foundry 10 renamed it."""
    return at(document, "system") or at(document, "data")


def _classes(items: list[Any]) -> Iterator[tuple[str, int, str]]:
    for item in items:
        body = _body(item)
        kind = cell(at(body, "classtype") or at(body, "subtype")).lower()
        count = whole(cell(at(body, "levels") or at(body, "level")))
        if count and kind not in ("mythic", "template"):
            yield cell(at(item, "name")), count, cell(at(body, "hd"))


def _skills(body: Any) -> Iterator[SkillRow]:
    for code, name in _SKILLS.items():
        skill = at(body, f"skills.{code}")
        fields = [*entries(at(skill, "subskills")), *entries(at(skill, "namedsubskills"))][:MOST_OF_A_KIND]
        rows = [(f"{name} ({cell(at(each, 'name'))})", each) for each in fields]
        for written, each in rows + [(name, skill)] * (name != "Craft" and skill is not None):
            is_cross_class = _is_for_35(body) and at(each, "cs") is False
            yield SkillRow(written, cell(at(each, "mod")), _ranks(each, halved=is_cross_class))


def _is_for_35(body: Any) -> bool:
    """Pathfinder has no Tumble."""
    return at(body, "skills.tmb") is not None


def _ranks(skill: Any, *, halved: bool) -> str:
    """D35E stores the points spent, and a point buys half a rank of a cross-class skill."""
    box = cell(at(skill, "rank")) or "0"
    return f"{points / 2:g}" if halved and (points := whole(box)) else box


def _gear(item: Any) -> GearRow:
    """Its enhancement is a box of its own, which its name need not repeat."""
    body, name = _body(item), cell(at(item, "name"))
    plus = whole(cell(at(body, "enh") or at(body, "armor.enh")))
    if plus and "+" not in name:
        name = f"+{plus} {name}"
    elif at(body, "masterwork") is True and "+" not in name and not properties.is_masterwork(name):
        name = f"Masterwork {name}"
    return GearRow(name, cell(at(body, "quantity")), at(body, "equipped") is True)


def _spell(actor: Any, item: Any) -> ListedSpell | None:
    body = _body(item)
    if (book := cell(at(body, "spellbook")).lower()) == "spelllike":
        return None
    return ListedSpell(
        cell(at(item, "name")),
        cell(at(actor, f"attributes.spells.spellbooks.{book}.class")),
        parts.spell_level(cell(at(body, "level"))),
        parts.copies(cell(at(body, "preparation.maxamount"))),
    )


def _count(body: Any, coin: str) -> str:
    """Coins that are carried, and those that weigh nothing."""
    return str(sum(whole(cell(at(body, f"{purse}.{coin}"))) or 0 for purse in ("currency", "altcurrency")))


def _word(uid: Any) -> str:
    return re.sub(r"^(?:damage|energy|material|alignment)-", "", cell(uid).lower())


def _reductions(body: Any, items: list[Any]) -> tuple[list[str], bool]:
    """Those that are clear, and whether others are not. Several kinds may be joined by "and" or by "or"."""
    combined = at(body, "combineddr")
    held = combined or at(body, "damagereduction") or at(body, "attributes.damagereduction")
    kinds = [each for each in entries(at(held, "types")) if whole(cell(at(each, "value")))]
    clear = [f"DR {amount}/-"] if (amount := whole(cell(at(held, "any")))) else []
    clear += [f"DR {cell(at(each, 'value'))}/{_word(at(each, 'uid')) or '?'}" for each in kinds if len(kinds) == 1]
    return clear, len(kinds) > 1 or (not combined and any(at(_body(item), "damagereduction") for item in items))


def _resistances(body: Any) -> Iterator[str]:
    for each in entries(at(body, "combinedresistances") or at(body, "energyresistance"))[:MOST_OF_A_KIND]:
        kind = _word(at(each, "uid"))
        for flag, heading in (("immunity", "immune"), ("vulnerable", "vulnerable"), ("half", "half from")):
            yield from [f"{heading} {kind}"] * bool(at(each, flag))
        if amount := whole(cell(at(each, "value"))):
            yield f"resist {kind} {amount}"


def _traits(body: Any) -> Iterator[str]:
    for key, heading in _LISTS.items():
        listed = [
            *entries(at(body, f"traits.{key}.value"))[:MOST_OF_A_KIND],
            *cell(at(body, f"traits.{key}.custom")).split(";"),
        ]
        yield from (f"{heading} {_CONDITIONS.get(word, word)}" for word in map(_word, listed) if word)
    figures = {"resist": "traits.eres", "regeneration": "traits.regen", "fast healing": "traits.fasthealing"}
    for heading, path in (figures | {"SR": "attributes.sr.total"}).items():
        if (figure := cell(at(body, path))) not in ("", "0"):
            yield f"{heading} {figure.replace(';', ',')}"
    yield from ["incorporeal"] * bool(at(body, "traits.incorporeal"))
