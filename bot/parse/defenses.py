"""Defences as people and stat blocks write them: DR 5/silver; resist fire 10, cold 5; undead traits."""

import re
from collections.abc import Iterator

from bot.core import limits, names
from bot.core.kinds import ENERGY, FORMS
from bot.core.refusal import Refusal
from bot.model.defenses import Bypass, Defenses, Immunity, Reduction, Regeneration, Trait
from bot.parse import defense_words as words
from bot.parse.creature_types import GRANTS, IMMUNE_TO, granted, merged
from bot.parse.defense_words import UnknownWordError

_LONGEST = 2_000
_EXAMPLE = "Write defences like DR 5/silver; resist fire 10, cold 5; immune poison; regeneration 5 (fire, acid)."
_AMOUNT = r"(1000|[0-9]{1,3})"
_HEADINGS = {
    "DR": r"damage reduction|dr",
    "immune to": r"immun(?:e|ity|ities)",
    "resist": r"(?:energy )?resist(?:s|ant|ances?)?",
    "vulnerable to": r"vulnerab(?:le|ility|ilities)|susceptible",
    "weakness": r"weakness(?:es)?",
    "half from": r"(?:takes )?half(?: damage)? from|halves",
    "healed by": r"heal(?:ed|s) (?:by|from)",
    "regeneration": r"regenerat(?:ion|es)|regen",
    "fast healing": r"fast[ -]?heal(?:ing)?",
}
_HEADING = re.compile(rf"(?:{'|'.join(f'({each})' for each in _HEADINGS.values())})(?![a-z])(?P<to> to\b)? ?")
# Where a new defence begins although its comma is missing.
_BEGINS = (
    r"(?:damage reduction|dr|immune|immunity to|resists?|resistan(?:ce|t) to|vulnerable|vulnerability to|"
    r"susceptible to|weakness(?:es)?|regeneration|fast healing|sr|spell resistance|healed by|half from)(?![a-z])"
)
_BREAK = re.compile(rf"[(),;]|\.(?![0-9,])| (?={_BEGINS})")
_QUOTING = re.compile(r"(?:gain|grant|overcome|ignore|lose)s?|bypass(?:es)?|no|not")
_POSTFIX = re.compile(r"(.+) (resist(?:ance)?|immunity|vulnerability)( ?[0-9]+)?")
_SPELL_RESISTANCE = re.compile(r"(?:sr|pr|(?:spell|power|magic) resist(?:ance)?) ?\(?([0-9]{1,3})\)?")
_RESISTANCE_AGAINST = re.compile(r"(?:sr|spell resistance) ([0-9]{1,3}) (?:against )?(good|evil|lawful|chaotic)")
_TURN_RESISTANCE = re.compile(r"(?:\+?([0-9]{1,3}) )?(?:turn|channel) resistance(?: ?\(?\+? ?([0-9]{1,3})\)?)?")
_FORTIFIED = {"light": 25, "medium": 75, "moderate": 75, "heavy": 100}
_FORTIFICATION = re.compile(
    rf"(?:({'|'.join(_FORTIFIED)}) |(100|[0-9]{{1,2}})% )?fortification(?: \(?(100|[0-9]{{1,2}})%\)?)?"
)
_UNRULED = re.compile(
    r"(?:turn|channel) resistance|hardness ?\d+|fortification|(?:improved )?mettle|splits?|"
    r"rejuvenation|displacement|blur|blink|(?:total )?concealment(?: \(?\d+%\)?)?|(?:\d+% )?miss chance(?: \d+%)?|"
    r"(?:natural )?invisibility|freedom of movement|slippery mind|defensive roll|all.a?round vision|still mind|"
    r"trap sense(?: \(?\+?\d+\)?)?|light (?:sensitivity|blindness)|(?:sun|day)light powerlessness|rock catching|"
    r"(?:elf|elven|half-elf|drow|dwarf|dwarven|duergar|gnome|halfling|dragon|outsider|demon|devil|angel|archon) traits"
)
_LOOKS_DEFENSIVE = re.compile(
    r"immun|resist|vulnerab|regenerat|reduction|\b(?:dr|sr)\b|healing|healed|traits|half damage|hardness|evasion|"
    r"fortification|weakness|deflection|absor[bp]"
)
_TRAITS = {trait.value: trait for trait in Trait} | {"die hard": Trait.DIEHARD, "imp evasion": Trait.IMPROVED_EVASION}
_TYPE_TRAITS = re.compile(r"(?:(fine|diminutive|tiny) )?([a-z]+)( traits| type| subtype| immunities)?")


def defenses(text: str) -> Defenses:
    """For what a person types: a word that is not understood is refused."""
    if len(text) > _LONGEST:
        raise Refusal(f"Defences take at most {_LONGEST:,} characters. {_EXAMPLE}")
    if names.key(text) in ("none", "-"):
        return Defenses()
    found = _Reader(strict=True).read(text)
    if found == Defenses():
        raise Refusal(f"That names no defence. {_EXAMPLE} To clear them, type none.")
    return found


def stated(text: str, *, size: str = "", lethal: Bypass | None = None) -> Defenses:
    """For a stat block's lines, among which other things stand. `lethal` serves a regeneration that names no kinds."""
    return _Reader(strict=False, size=size, lethal=lethal).read(text[: 3 * _LONGEST])


def _items(text: str) -> Iterator[str]:
    """What stands between commas outside brackets. An empty item ends a list."""
    text = names.key(re.sub(r"[\r\n]+", ";", text)).replace("&", " and ").replace("[", "(").replace("]", ")")
    text = " ".join(re.sub(r"\((?:ex|su|sp)\)|[:=*]", " ", text).replace("(", " (").split())
    depth = start = 0
    for mark in _BREAK.finditer(text + ";"):
        depth = 0 if mark[0] == ";" else max(0, depth + (mark[0] == "(") - (mark[0] == ")"))
        if depth or mark[0] == ")" or (mark[0] == " " and _runs_on(text[start : mark.start()], text[mark.end() :])):
            continue
        if item := text[start : mark.start()].strip().removesuffix(" and").removesuffix("."):
            yield from [item] * (item != "and")
        yield from [""] * (mark[0] in ";.")
        start = mark.end()


def _runs_on(before: str, after: str) -> bool:
    """No new defence begins in "cold resist 5", nor in "claws overcome DR 5/magic"."""
    is_postfix = re.fullmatch(r" ?(?:and )?[a-z]+", before) and re.match(r"resist ?[0-9]", after)
    return bool(is_postfix or _QUOTING.fullmatch(before.rpartition(" ")[2]))


class _Reader:
    def __init__(self, *, strict: bool, size: str = "", lethal: Bypass | None = None) -> None:
        self.strict, self.size, self.lethal = strict, size, lethal
        self.found: list[Defenses] = []
        self.heading = ""
        self.bare_heading = ""
        self.in_prose = False  # "Immunity to fire, scent" does not say where its list ends. "Immune fire;" does.
        self.waiting: list[str] = []  # Kinds whose figure or heading comes later: "cold and fire resistance 5".

    def read(self, text: str) -> Defenses:
        for item in _items(text):
            self._item(item)
        self._end_list()
        return merged(*self.found)

    def _item(self, item: str) -> None:
        closes_list, item = item.startswith("and "), item.removeprefix("and ")
        if not item:
            self._end_list()
            return
        heading = _HEADING.match(item)
        if heading:
            self._end_list()
            self.heading = next(name for name, group in zip(_HEADINGS, heading.groups(), strict=False) if group)
            self.in_prose, item = bool(heading["to"]), item[heading.end() :]
        self.bare_heading = heading[0] if heading and not item else ""
        if self.heading in ("DR", "regeneration", "fast healing") and (heading or re.match(r"[0-9]+ ?/", item)):
            self._figure(item)
            return
        entries = re.split(r" (?:and|or) (?![^()]*\))", item.strip()) if item else []
        if heading and len(entries) == 1 and re.fullmatch(r"\(.*\)( [0-9]+)?", item):
            entries = re.split(r", ?(?:and )?| and ", re.sub(r"[()]", "", item))
        # A list that reaches "and poison" has held immunities all along, known or not.
        is_listed = bool(heading) or ((closes_list or len(entries) > 1) and _is_immunity(words.word(entries[-1])))
        for entry in entries:
            try:
                self._entry(entry, is_listed)
            except UnknownWordError as error:
                self._unknown(entry, error.word, is_listed)

    def _figure(self, text: str) -> None:
        figure = re.fullmatch(rf"\(?{_AMOUNT}(?![0-9])(?: ?(?:hp)?(?:/| per )round)? ?(/?)(.*)", text)
        try:
            if not figure:
                raise UnknownWordError(text or self.heading)
            amount, rest = int(figure[1]), figure[3].strip()
            if self.heading == "DR":
                rest = rest.removesuffix(")") if text.startswith("(") else rest
                self._add(Defenses(reductions=(Reduction(amount, words.bypass(rest, words.PAST_REDUCTION)),)))
            elif self.heading == "regeneration":
                self._regeneration(amount, rest.strip("() "))
            elif rest.startswith("("):
                self._note(f"fast healing {text}")
            elif rest.strip(")"):
                raise UnknownWordError(rest)
            else:
                self._add(Defenses(fast_healing=amount))
        except UnknownWordError as error:
            self._refuse_or_note(error.word, f"{self.heading} {text}")

    def _regeneration(self, amount: int, kinds: str) -> None:
        lethal = words.bypass(kinds, words.PAST_REGENERATION) if kinds else self.lethal
        if lethal is not None:
            self._add(Defenses(regeneration=Regeneration(amount, lethal)))
        elif self.strict:
            raise Refusal(
                f"Say what still deals lethal damage: regeneration {amount} (fire, acid), "
                f"or regeneration {amount} (—) if nothing does."
            )
        else:
            self._note(f"regeneration {amount} (what overcomes it is not stated)")

    def _entry(self, entry: str, is_listed: bool) -> None:
        if alone := self._standing_alone(entry):
            self._add(alone)
        elif (postfix := _POSTFIX.fullmatch(entry)) and words.word(postfix[1]):
            heading = {"r": "resist", "i": "immune to", "v": "vulnerable to"}[postfix[2][0]]
            if self.heading != heading and self.heading:
                self._end_list()
            self.heading, self.in_prose = heading, True
            try:
                self._listed(postfix[1] + (postfix[3] or ""), is_listed=True)
            except UnknownWordError as error:
                self._refuse_or_note(error.word, entry)
            self._end_list()
        elif self.heading in ("", "DR", "regeneration", "fast healing", "weakness"):
            if self.heading == "weakness" and words.word(entry) in words.KINDS:
                self._add(Defenses(vulnerable=(words.word(entry),)))
            elif words.word(entry) in ENERGY and not self.heading:
                self.waiting.append(words.word(entry))
            else:
                raise UnknownWordError(entry)
        else:
            self._listed(entry, is_listed)

    def _standing_alone(self, entry: str) -> Defenses | None:
        if entry in _TRAITS:
            return Defenses(traits=(_TRAITS[entry],))
        if entry == "amorphous":
            return Defenses(immune=(Immunity.CRITICAL_HITS.value, Immunity.SNEAK_ATTACK.value))
        if entry.startswith("improved uncanny dodge"):
            return Defenses(traits=(Trait.UNCANNY_DODGE,))
        if resistance := _SPELL_RESISTANCE.fullmatch(entry):
            return Defenses(spell_resistance=int(resistance[1]))
        if limited := _RESISTANCE_AGAINST.fullmatch(entry):
            return Defenses(resistance_against=((limited[2], int(limited[1])),))
        if (turning := _TURN_RESISTANCE.fullmatch(entry)) and any(turning.groups()):
            return Defenses(turn_resistance=int(turning[1] or turning[2]))
        if (fortified := _FORTIFICATION.fullmatch(entry)) and any(fortified.groups()):
            return Defenses(fortification=int(fortified[3] or fortified[2] or _FORTIFIED[fortified[1]]))
        if _UNRULED.fullmatch(entry):
            return Defenses(unapplied=(entry,))
        if of_type := _TYPE_TRAITS.fullmatch(entry):
            kind = "mindless" if of_type[2] == "vermin" else of_type[2]
            if kind in GRANTS and (of_type[3] or kind not in ENERGY):
                return granted(kind, size=of_type[1] or self.size)
        return None

    def _listed(self, entry: str, is_listed: bool) -> None:
        if self.heading == "resist":
            self._resistance(entry)
        elif self.heading == "healed by":
            healing = re.fullmatch(r"(.*?)(?: \(1 per (100|[1-9][0-9]?)\))?", entry)
            if not healing or words.word(healing[1]) not in words.KINDS:
                raise UnknownWordError(entry)
            self._add(Defenses(healed_by=((words.word(healing[1]), int(healing[2] or 1)),)))
        else:
            word = words.word(entry)
            if self.waiting and is_listed:
                waiting, self.waiting = self.waiting, []
                for each in waiting:
                    self._add(self._against(each) or Defenses(unapplied=(f"{self.heading} {each}",)))
            if self.waiting and _is_immunity(word):
                self._note(f"{self.heading} {word} (if that list runs so far)")
            elif against := self._against(word):
                self._add(against)
            elif words.UNRULED.fullmatch(word) or _is_immunity(words.word(entry.partition(" (")[0])):
                self._note(f"{self.heading} {entry if '(' in entry else word}")
            else:
                raise UnknownWordError(entry)

    def _against(self, word: str) -> Defenses | None:
        if self.heading == IMMUNE_TO.strip():
            return Defenses(immune=(word,)) if word in words.IMMUNITIES else None
        kinds = FORMS if word == Immunity.WEAPONS else (word,) * (word in words.KINDS)
        if self.heading == "half from":
            return Defenses(halves=kinds) if kinds else None
        return Defenses(vulnerable=kinds or (word,)) if kinds or word == "area" else None

    def _resistance(self, entry: str) -> None:
        entry = re.sub(r"^([0-9]+) (.*)", r"\2 \1", entry)
        figure = re.fullmatch(rf"([a-z ]*[a-z]) ?\(?{_AMOUNT}\)?", entry)
        if (kind := words.word(figure[1] if figure else entry)) not in words.KINDS:
            raise UnknownWordError(figure[1] if figure else entry)
        self.waiting.append(kind)
        if figure:
            self._add(Defenses(resist=tuple((each, int(figure[2])) for each in self.waiting)))
            self.waiting = []

    def _unknown(self, entry: str, word: str, is_listed: bool) -> None:
        in_list = self.heading in ("immune to", "resist", "vulnerable to", "half from", "healed by", "weakness")
        continues = words.word(entry.partition(" ")[0]) in words.PAST_REGENERATION and self.heading
        if self.strict or (in_list and (is_listed or not self.in_prose)) or continues:
            self._refuse_or_note(word, f"{self.heading} {entry}")
        elif _LOOKS_DEFENSIVE.search(entry):
            self._note(entry)
        elif self.heading == "immune to":
            self.waiting.append(entry)

    def _end_list(self) -> None:
        if self.bare_heading and self.heading not in ("DR", "regeneration", "fast healing", "weakness"):
            self._refuse_or_note(self.bare_heading, self.bare_heading)
        if self.waiting and self.strict:
            kind = self.waiting[0]
            raise Refusal(f"{names.quoted(kind)} needs more: resist {kind} 10, immune {kind} or vulnerable {kind}.")
        if self.heading == "resist":
            self.found += [Defenses(unapplied=(f"resist {kind} (no figure)",)) for kind in self.waiting]
        self.heading, self.bare_heading, self.in_prose, self.waiting = "", "", False, []

    def _refuse_or_note(self, word: str, note: str) -> None:
        if self.strict:
            raise Refusal(f"I cannot read {names.quoted(word)} among those defences. {_EXAMPLE}")
        self._note(note)

    def _note(self, note: str) -> None:
        self.found.append(Defenses(unapplied=(note.strip(),)))

    def _add(self, found: Defenses) -> None:
        self.found.append(found)
        if found.reductions and len({one for each in self.found for one in each.reductions}) > limits.DEFENSES:
            self._refuse_or_note(f"over {limits.DEFENSES} DRs", "more DR than a sheet holds")


def _is_immunity(word: str) -> bool:
    return word in words.IMMUNITIES or bool(words.UNRULED.fullmatch(word))
