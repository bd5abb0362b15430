"""The steps that hold no others: damage, healing, an end to an effect, and the rest."""

from bot.core import kinds, limits, names
from bot.core.dice import Expression
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Damage, Heal, Note, RemoveEffect, Restore, Rule, Special, Step, Summon
from bot.parse.poison import poison
from bot.rules.actions import poisoning
from bot.rules.lines import durations, text
from bot.rules.lines.context import Context
from bot.srd import monsters

RECALLS = r"recalls up to level (\d)( or none)?"
_RULES: dict[str, Rule] = {
    "dies": "death",
    "death": "death",
    "stabilizes": "stabilize",
    "loses a level": "lose a level",
    "loses half con": "half con",
    "is grabbed": "grab",
    "is released": "release",
    "awakens": "awaken",
    "is raised": "raise",
    "is resurrected": "resurrect",
    "is truly resurrected": "resurrect truly",
}
_LOSSES = {
    "ability damage": kinds.ABILITY_DAMAGE,
    "ability drain": kinds.ABILITY_DRAIN,
    "negative level": (kinds.NEGATIVE_LEVELS,),
} | {each: (each,) for each in (*kinds.ABILITY_DAMAGE, *kinds.ABILITY_DRAIN)}


def read(written: str, at: Context) -> Step:
    plain = names.key(written)
    if plain in _RULES:
        return Special(_RULES[plain])
    if found := text.whole(r'note "(.+)"', written):
        return Note(names.label(found[1], "note", limits.LABEL_LENGTH))
    if found := text.whole(r"(\d{1,2}) slashing less their ac", plain):
        return Special("thorns", int(found[1]))
    if found := text.whole(RECALLS, plain):
        return Note(f"may get back a spell of up to level {found[1]}")  # The casting itself brings it back.
    if found := text.whole(r"heals (?:all|(\d{1,3}) per hd)", plain):
        return Heal((text.amount(found[1] or "1"),), per="hit die" if found[1] else "point lost")
    if found := text.whole(r"heals (.+)|(.+) temporary (?:hp|hit points)", plain):
        return Heal((text.amount(found[1] or found[2]),), temporary=not found[1])
    if found := text.whole(rf"restores (all|\d[\dd+]*) ({'|'.join(_LOSSES)})s?( to the worst)?", plain):
        return Restore(_LOSSES[found[2]], () if found[1] == "all" else text.amount(found[1]), bool(found[3]))
    if found := text.whole(r"ends (one )?(.+)", plain):
        return RemoveEffect(_labels(found[2]), only_one=bool(found[1]))
    if found := text.whole(r"eases (.+)", plain):
        return RemoveEffect(_labels(found[1]), eases=True)
    if found := text.whole(r"dispels (one )?(harmful )?([+-]\d{1,3})(?: of (.+))?", plain):
        return RemoveEffect(_labels(found[4] or "spell"), int(found[3]), bool(found[1]), bool(found[2]))
    if found := text.whole(r"creates (\d[\dd+]*) (.+)", written):
        return Summon(monsters.find(found[2]).name, text.amount(found[1]), 1, at.level, lasting=True)
    if found := text.whole(rf"summons (\d[\dd+]*) (.+?)(?: ({durations.PATTERN}))?", written):
        lasts = durations.read(found[3]) if found[3] else at.lasts
        rounds = (lasts and lasts.rounds) or limits.LONGEST_ROUNDS
        summon = Summon(monsters.find(found[2]).name, text.amount(found[1]), rounds, at.level)
        return replace(summon, unit=lasts.unit, sustained=lasts.sustained) if lasts else summon
    if found := text.whole(r"poison (.+)", written):
        return poisoning.poison(poison(text.inside(found[1]) or found[1], at.dc or None, at.name[: limits.NAME_LENGTH]))
    if not text.whole(r"(?:half of )?(?:[(+-]|d?[0-9]).*|[a-z]+ [0-9][0-9d+]*", plain):
        raise Refusal(
            f"I cannot read {names.quoted(written)}. It is no damage, save or condition that I know. "
            "Put a part in double quotes to leave it to the table."
        )
    return _damage(plain, at)


def _labels(written: str) -> tuple[str, ...]:
    return tuple(names.label(each, "effect's name") for each in text.listed(written))


def _damage(written: str, at: Context) -> Damage:
    """A spell's damage passes DR, unless the spell makes a weapon."""
    amount, *remarks = text.listed(written)
    halved, nonlethal = amount.startswith("half of "), "nonlethal" in amount.split()
    expression = text.amount(amount.removeprefix("half of ").replace(" nonlethal", ""))
    step = Damage(expression, nonlethal=nonlethal, ignore_dr=at.is_a_spell, divided_by=1 + halved)
    for remark in remarks:
        if found := text.whole(rf"half ({'|'.join((*kinds.ENERGY, *kinds.OTHER))})", remark):
            step = replace(step, half_as=found[1])
        elif remark == "leaving 1 hp":
            step = replace(step, leaves_one=True)
        elif remark == "feeding":
            step = replace(step, feeds=True)
        elif remark == "as a weapon":
            step = replace(step, ignore_dr=False)
        else:
            raise Refusal(f"I cannot read {names.quoted(remark)} after damage. Put a semicolon between steps.")
    return replace(step, amount=_as_a_spells(expression, at, by_magic=step.ignore_dr))


def _as_a_spells(expression: Expression, at: Context, *, by_magic: bool) -> Expression:
    """A spell's damage is all of one kind unless it names several, and untyped if it names none."""
    named = {term.label for term in expression} - {""}
    plain = named.isdisjoint(kinds.LOSSES) and not any(isinstance(term.base, tuple) for term in expression)
    if by_magic and plain and len(named) <= 1:
        expression = tuple(replace(term, label=next(iter(named), "untyped")) for term in expression)
    physical = by_magic and any(kinds.is_weapon(term.label) for term in expression)
    *others, last = expression
    return (*others, replace(last, qualities=(*last.qualities, *["magic"] * physical, *["area"] * at.area)))
