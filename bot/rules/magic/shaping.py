"""Metamagic as people name it, what it adds to a slot, and who may use it."""

import re
from typing import NamedTuple

from bot.core import names
from bot.core.refusal import Refusal
from bot.model.character import Character
from bot.model.spell import Spell
from bot.rules.magic import slots
from bot.rules.magic.metamagic import Metamagic
from bot.rules.stats import feats

# Each with the word for a spell that has it, and the levels that it adds.
FEATS = {
    Metamagic.EMPOWER: ("empowered", 2),
    Metamagic.ENLARGE: ("enlarged", 1),
    Metamagic.EXTEND: ("extended", 1),
    Metamagic.HEIGHTEN: ("heightened", 0),
    Metamagic.MAXIMIZE: ("maximized", 3),
    Metamagic.QUICKEN: ("quickened", 4),
    Metamagic.SILENT: ("silent", 1),
    Metamagic.STILL: ("still", 1),
    Metamagic.WIDEN: ("widened", 3),
}
HIGHEST_LEVEL = 9
HIGHER_SLOT, DEFENSIVELY = "higher slot", "defensively"
_WORDS = {word: feat for feat, (adjective, _) in FEATS.items() for word in (feat.value, adjective)}
_WORDS |= dict.fromkeys(("maximise", "maximised", "max"), Metamagic.MAXIMIZE)
_WORDS |= {"silenced": Metamagic.SILENT, "stilled": Metamagic.STILL}
_NEXT = re.compile(
    rf"(?P<word>{HIGHER_SLOT}|[a-z]+)(?: spell\b)?"
    r"(?: ?\(?(?:to )?(?:level )?(?P<height>[0-9]{1,2})(?:st|nd|rd|th)?\b(?:[ -]level)?\)?)?(?:[ ,;&+/]|and )*"
)
_QUICK_ENOUGH = ("1 round", "1 full round")


class Shaping(NamedTuple):
    """How the caster wants a spell cast: its metamagic, and what else is typed with that."""

    feats: frozenset[Metamagic] = frozenset()
    height: int = 0  # The level that it is heightened to. With none, one more than its own.
    higher_slot: bool = False  # A slot above its level will do.
    defensively: bool = False

    def settled(self, level: int) -> "Shaping":
        return self._replace(height=self.height or level + 1) if Metamagic.HEIGHTEN in self.feats else self

    def level(self, own: int) -> int:
        """The level that it counts as."""
        return max(own, self.settled(own).height)

    def slot(self, own: int) -> int:
        return self.level(own) + sum(FEATS[each][1] for each in self.feats)

    def written(self, own: int) -> str:
        if not self.feats:
            return ""
        height = {Metamagic.HEIGHTEN: f" to {slots.ordinal(self.level(own))}"}
        return " ".join(word + height.get(feat, "") for feat, (word, _) in FEATS.items() if feat in self.feats)

    def with_that_of(self, other: "Shaping") -> "Shaping":
        return Shaping(
            self.feats | other.feats,
            self.height or other.height,
            self.higher_slot or other.higher_slot,
            self.defensively or other.defensively,
        )

    def as_number(self) -> int:
        """For a button's id. `from_number` reads it back."""
        chosen = sum(1 << place for place, feat in enumerate(FEATS) if feat in self.feats)
        chosen += self.defensively << len(FEATS)
        return (chosen * 10 + self.height) * 2 + self.higher_slot


NONE = Shaping()


def from_number(number: int) -> Shaping:
    chosen, height = divmod(number // 2, 10)
    feats = frozenset(feat for place, feat in enumerate(FEATS) if chosen >> place & 1)
    return Shaping(feats, height, bool(number % 2), bool(chosen >> len(FEATS) & 1))


def read(text: str) -> Shaping:
    found, rest = NONE, names.key(text[:300])
    while rest and rest != "none":
        if not (step := leading(rest)):
            hint = names.did_you_mean(rest.split()[0], list(FEATS)) or f" It is {names.listed(FEATS, 'or')}."
            raise Refusal(f"{names.quoted(rest)} is no metamagic that I know.{hint}")
        found, rest = found.with_that_of(step[0]), step[1]
    return found


def leading(text: str) -> tuple[Shaping, str] | None:
    """The metamagic that a text begins with, and the rest of it."""
    found = _NEXT.match(text)
    if found and found["word"] == HIGHER_SLOT:
        return Shaping(higher_slot=True), text[found.end() :]
    if found and found["word"] in (DEFENSIVELY, "defensive"):
        return Shaping(defensively=True), text[found.end() :]
    if not (found and (feat := _WORDS.get(found["word"]))):
        return None
    height = int(found["height"] or 0)
    if found["height"] and not (feat is Metamagic.HEIGHTEN and 0 < height <= HIGHEST_LEVEL):
        raise Refusal(f"Only heighten takes a level, from 1 to {HIGHEST_LEVEL}, as in heighten 5.")
    return Shaping(frozenset({feat}), height), text[found.end() :]


def refuse_unless_allowed(actor: Character, spell: Spell, shaping: Shaping) -> None:
    wanted = (f"{each.capitalize()} Spell" for each in FEATS if each in shaping.feats)
    if lacking := [each for each in wanted if not feats.may_use(actor, each)]:
        raise Refusal(f"{actor.name} lacks {names.listed(lacking)}. Add it to feats with /character edit.")
    if Metamagic.QUICKEN in shaping.feats and spell.takes_a_round and spell.casting_time not in _QUICK_ENOUGH:
        raise Refusal(f"{spell.name} takes {spell.casting_time} to cast, so it cannot be quickened.")


def why_not(shaping: Shaping, spell: Spell, level: int, class_name: str, *, spontaneous: bool) -> str | None:
    if Metamagic.QUICKEN in shaping.feats and spontaneous:
        return f"A {class_name} cannot quicken a spell, as metamagic makes their casting take longer."
    if Metamagic.SILENT in shaping.feats and class_name == "bard":
        return "A bard's spell is never silent."
    if shaping.height and shaping.height <= level:
        return f"{spell.name} is of level {level} already, so heighten it to more than that."
    if shaping.slot(level) > HIGHEST_LEVEL:
        return f"With that metamagic {spell.name} needs a slot of level {shaping.slot(level)}, and there is none."
    return None


def in_a_name(shaping: str, spell: str) -> str:
    """Empowered fireball."""
    return f"{shaping.capitalize()} {spell[0].lower()}{spell[1:]}" if shaping else spell
