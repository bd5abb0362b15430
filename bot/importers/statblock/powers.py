"""The standard abilities that a stat block names, with the figures that it gives them, as rows of powers."""

import re
from collections.abc import Iterator, Sequence

from bot.core import kinds
from bot.importers.statblock.text import field, heading, label, pattern
from bot.model.weapon import Weapon

_DICE = r"[1-9]\d?d(?:[2-468]|1[02]|20)(?:[+-]\d{1,3})?(?!\d)"
_TIME = rf"({_DICE}|[1-9]\d?) (round|minute|hour|day)s?"
_LIMBS = ("bite", "claw", "slam", "tentacle", "tail", "gore", "talon", "sting", "pincer", "touch", "tongue", "swarm")
_SCORE = r"Str|Dex|Con|Int|Wis|Cha"
_LISTS = (pattern(label("special attacks?") + f"|{heading('sa')}"), pattern(label("atk options|attack options")))
_AURA = pattern(label("aura") + r":? ?((?:[^;()]|\([^()]*\)){1,200})")
_PARAGRAPH = re.compile(r"\((?:Ex|Su|Sp)\)", re.IGNORECASE)
_HANDLED_ELSEWHERE = ("poison", "spell", "ferocity", "rock throwing", "psionics", "sneak attack")
_CONDITIONAL_HEALING = re.compile(r"(?<=heals )only [a-z ,]{1,90}", re.IGNORECASE)
_MOST = 20


class _Block:
    def __init__(self, text: str, weapons: Sequence[Weapon]) -> None:
        self.text = re.sub(r"(?<=\d) ?([+-]) ?(?=\d)", r"\1", text)
        self.strikes = [each for weapon in weapons for each in (*weapon.routine, weapon.single) if each]
        lists = [field(self.text, each) for each in _LISTS]
        self.listed = [each.strip(" .;") for line in lists for each in re.split(r"[,;](?![^()]*\))", line)]
        self.auras = " ".join(_AURA.findall(self.text))
        self.is_a_vampire = all(each in self.text.lower() for each in ("vampire", "undead", "gaseous form"))

    def about(self, name: str) -> str | None:
        """Its entry among the special attacks and then its own paragraph, or None if the block does not name it."""
        entries = [each for each in self.listed if re.match(rf"(?:{name})\b", each, re.IGNORECASE)]
        entries += re.findall(rf"\b(?:{name}) ?\([^()]*\d[^()]*\)", self.auras, re.IGNORECASE)
        if own := re.search(rf"\b(?:{name}) ?\((?:ex|su)\):?", self.text, re.IGNORECASE):
            entries.append(_PARAGRAPH.split(self.text[own.end() : own.end() + 900], maxsplit=1)[0])
        return " ".join(entries) if entries or self.carrying(name) else None

    def standard_dc(self, ability: str) -> str:
        """That of a standard ability, where the block gives the score that it turns on."""
        return f"{{10 + hd/2 + {ability.lower()}}}" if re.search(rf"\b{ability}:? \d", self.text) else ""

    def carrying(self, name: str) -> list[str]:
        riding = (each for each in self.strikes if any(re.match(rf"(?:{name})\b", r) for r in each.riders))
        return [limb for each in riding for limb in _LIMBS if limb in each.name.lower()]

    def hit(self, name: str, about: str, usual: str = "") -> str:
        """The strikes that its paragraph's first sentence names, or else those whose line has it."""
        first = about.lower().partition(". ")[0].replace("a touch attack", "")
        limbs = self.carrying(name) or [each for each in _LIMBS if re.search(rf"\b{each}", first)] or [usual]
        borne = [each for each in dict.fromkeys(limbs) if any(each in strike.name.lower() for strike in self.strikes)]
        if not borne or (borne == [""] and len({each.name for each in self.strikes if not each.ranged}) > 1):
            return "use"  # With no telling which strike, the GM says when.
        return f"hit {', '.join(borne)}".strip()


def stated_powers(text: str, weapons: Sequence[Weapon]) -> tuple[str, ...]:
    """One that the block names without its figures, or that is not standard, is only named."""
    block = _Block(text, weapons)
    rows = [*_of_the_body(block), *_with_a_save(block), *_of_the_undead(block)]
    known = [row.partition("|")[0].lower() for row in rows]
    for entry in block.listed:
        name = re.split(r" ?[(\d+]", entry, maxsplit=1)[0].strip().lower()
        is_new = not any(each in name or name in each for each in (*known, *_HANDLED_ELSEWHERE))
        if is_new and re.fullmatch(r"[a-z][a-z' -]{2,40}", name) and name not in ("none", "see text"):
            dc = _dc(block.about(re.escape(name)) or "")
            rows.append(f"{name.capitalize()}|use|||all that it does" + f" (DC {dc})" * bool(dc))
    return tuple(rows[:_MOST])


def _of_the_body(block: _Block) -> Iterator[str]:
    if (about := block.about(grab := "improved grab|grab")) is not None:
        most = _largest_victim(about)
        yield f"Improved grab|{block.hit(grab, about)}||@grab{' with both' * ('with both' in about)}({most})"
    if (about := block.about("trip")) is not None:
        bonus = re.search(r"([+-]\d\d?) check modifier", about)
        yield f"Trip|{block.hit('trip', about, 'bite')}||@trip({bonus[1] if bonus else '+{str + size}'})"
    if healing := _CONDITIONAL_HEALING.search(block.about("fast healing") or ""):
        amount = re.search(r"fast healing ([1-9]\d?)\b", block.text, re.IGNORECASE)
        yield from [f"Fast healing|use||@fast healing({amount[1]})|that it heals {healing[0]}"] if amount else ()
    if re.search(r"\bblindsight \d", block.text, re.IGNORECASE):
        yield "Blindsight|sees"
    if re.search(r"\bsingle actions only\b", block.text, re.IGNORECASE):
        yield "Single actions only|single"
    if block.about("pounce") is not None:
        yield "Pounce|pounce"
    if dice := _dice(block.about("constrict")):
        yield f"Constrict|hold||{dice} bludgeoning"
    if dice := _dice(about := block.about("rend(?! armor)") or ""):
        yield f"Rend|hold||{dice} slashing" if "grapple check" in about else f"Rend|hit claw||@rend({dice})"
    if dice := _dice(block.about("powerful charge")):
        yield f"Powerful charge|charge gore||{dice}"
    if dice := _dice(block.about("sneak attack")):
        yield f"Sneak attack|sneak||{dice}"
    about = block.about("rake") or ""
    if (dice := _dice(about)) and (bonus := re.search(r"(?:bonus|claws?) ([+-]\d\d?)\b", about)):
        yield f"Rake|rake||{6 if 'six claws' in about.lower() else 2} {bonus[1]} {dice}"
    about = block.about("blood drain") or ""
    if about and block.is_a_vampire:
        yield "Blood drain|held||one; if held and living: grapple against grapple: (Pinned; 1d4 Con drain)"
        yield "Blood drain|drain con drain||@sated()"
    elif found := re.search(rf"({_DICE}|\b[1-9]) (?:points? of )?con\w*( drain)?", about, re.I):
        yield f"Blood drain|held||one; if held: {found[1]} Con{found[2] or ''}"
    if (about := block.about("swallow whole")) and (inside := _amounts(about)):
        gizzard = _gizzard(about)
        yield f"Swallow whole|held||@swallow({_largest_victim(about)}, {inside})|{'cutting a way out' * (not gizzard)}"
        yield from [f"Swallow whole|gizzard||{gizzard}"] * bool(gizzard)


def _with_a_save(block: _Block) -> Iterator[str]:
    def figures(name: str) -> tuple[str, str, str, str]:
        about = block.about(name) or ""
        time = re.search(_TIME, about.replace("24 hours", ""))
        return about, _dc(about), _dice(about), f"{time[1]} {time[2]}s" if time else ""

    about, dc, dice, time = figures("trample")
    if dice and (dc := dc or block.standard_dc("Str")):
        yield f"Trample|use||@trample({dc}, {dice}, $size-1)"
    about, dc, dice, time = figures("paralysis")
    if dc and time:
        yield f"Paralysis|{block.hit('paralysis', about)}||@paralysis({dc}, {time})"
    about, dc, dice, time = figures("disease")
    losses = "; ".join(f"{n} {score}" for n, score in re.findall(rf"({_DICE}|\b[1-9]) ({_SCORE})", about)[:3])
    if dc and time and losses:
        yield f"Disease|{block.hit('disease', about)}||@disease(Disease, {dc}, {time}, {losses})"
    about, dc, dice, time = figures("energy drain")
    drains = any(part.kind == kinds.NEGATIVE_LEVELS for each in block.strikes for part in each.extra)
    if dc := dc or block.standard_dc("Cha") * drains:
        yield f"Energy drain|drain negative levels||@energy drain({dc})"
    about, dc, dice, time = figures("constitution drain")
    if dc and re.fullmatch(r"1d\d+", dice):
        yield f"Constitution drain|{block.hit('constitution drain', about)}||@drain({dc}, {dice[2:]})"
        yield "Constitution drain|drain con drain||@sated()"
    about, dc, dice, time = figures("stench")
    if dc and time:
        yield f"Stench|aura|inures|@stench({dc}, {time})"
    about, dc, dice, time = figures("frightful presence")
    if dc := dc or block.standard_dc("Cha") * bool(about):
        yield f"Frightful presence|aura|inures|@frightful({dc})"
    about, dc, dice, time = figures("distraction")
    if dc:
        yield f"Distraction|hit swarm||@distraction({dc})"
    about, dc, dice, time = figures("petrifying gaze")
    if dc:
        yield f"Petrifying gaze|aura||@gaze(as (petrification): Fortitude DC {dc} negates: Petrified)"
    about, dc, dice, time = figures("web")
    if len(dcs := re.findall(r"DC (\d\d?) (?:Escape Artist|Strength)", about)) == 2:
        yield f"Web|use||@web({dcs[0]}, {dcs[1]}, $size+1)"
    about, dc, dice, time = figures("breath weapon")
    wait = re.search(rf"every ({_DICE}|[1-9]\d?) rounds", about)
    damage = re.search(rf"({_DICE}) (?:points of )?(fire|cold|acid|electricity|sonic)\b", about)
    if dc and damage and "half" in about:
        uses = f"every {wait[1] if wait else '1d4'} rounds"
        yield f"Breath weapon|use|{uses}|area; Reflex DC {dc} half: {damage[1]} {damage[2]}"


def _of_the_undead(block: _Block) -> Iterator[str]:
    if block.is_a_vampire:
        yield "Gaseous form|mist"
    if re.search(r"Strength 0[^.]* dies", block.about("strength damage") or ""):
        yield "Strength damage|drain str||if Str up to 0: dies"


def _largest_victim(about: str) -> str:
    """The paragraph's first sentence says. Later ones tell how many fit inside."""
    first = about.lower().partition(". ")[0]
    if size := re.search(r"(small|medium|large|huge|gargantuan)(?: size)? or smaller", first):
        return size[1]
    if steps := re.search(r"\b(one|two|three) sizes?(?: categor\w+)? (smaller|larger)", first):
        return f"$size{'-' if steps[2] == 'smaller' else '+'}{1 + ('one', 'two', 'three').index(steps[1])}"
    if re.search("its (?:own )?size or smaller", first):
        return "$size+0"
    return "colossal" if "any size" in about else "$size-1"


def _gizzard(about: str) -> str:
    """The damage that cuts a way out and then the AC, if it gives both."""
    way_out = re.search(r"cut [^.]*?\b([1-9]\d{0,2}) points of damage|\bhp ([1-9]\d{0,2})\b|\b([1-9]\d{0,2}) hp", about)
    ac = re.search(r"\bAC ([1-9]\d?)\b", about)
    return f"{way_out[way_out.lastindex or 1]} {ac[1]}" if way_out and ac else ""


def _dc(about: str) -> str:
    found = re.search(r"\bDC (?:is )?([1-9]\d?)\b", about)
    return found[1] if found else ""


def _dice(about: str | None) -> str:
    found = re.search(_DICE, about or "")
    return found[0] if found else ""


def _amounts(about: str) -> str:
    found = re.findall(rf"({_DICE}|\b[1-9]\d?) (?:points of )?(bludgeoning|crushing|acid|fire|cold)\b", about)
    if unnamed := re.search(rf"\(({_DICE})(?: plus|,|\))", about):
        found.insert(0, (unnamed[1], "bludgeoning"))
    return "; ".join(f"{amount} {kind.replace('crushing', 'bludgeoning')}" for amount, kind in found[:3])
