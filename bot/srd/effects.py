"""The conditions, spells and class features that /effect knows by name.

In effects.csv, `modifiers` is worded as the option is. Its {n} comes from `scale`, a list of level:figure steps, and
"times" multiplies it by a roll. `temporary` is hit points, where level/10 is the level up to 10. `descriptors` are
what an immunity stops. `family` ends in a rank. `only` is a condition, and `left` is what the bot does not do.
"""

import re
from functools import cache

from rapidfuzz import fuzz, process

from bot.core import kinds, limits, names
from bot.core.dice import Dice, Expression, Term
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ApplyEffect, Span
from bot.model.defenses import Defenses
from bot.model.effect_template import ROUNDS_IN, Aftermath, Assumption, EffectTemplate, Flag, Until
from bot.parse import defense_words
from bot.parse.modifiers import Changes, changes
from bot.srd.index import Row, csv_rows

_DURATION = re.compile(r"(\d+) (round|minute|hour)s?(/level)?")
_DICE = re.compile(r"(\d+)d(\d+)(?:\+(\d+))?")
_SPANS = {"Con": Span.BY_CONSTITUTION, "turn": Span.TO_THEIR_TURN}
_AMERICAN = {"armour": "armor", "defence": "defense", "favour": "favor", "splendour": "splendor", "lysed": "lyzed"}
_OF_ONE_ENERGY = re.compile(r"(resist|protectionfrom)(?:energy)?([a-z]+)")
_NEAR_ENOUGH = 80

_BY_INJURY = "comes from injury, so it is not an effect. Use /damage and /heal, or a GM sets it with /gm override."
_BY_DRAIN = "is not an effect. Use /damage with an amount like 2 negative levels, and /heal to take them away."
_NOT_EFFECTS = {
    **dict.fromkeys(("dying", "staggered", "disabled"), _BY_INJURY),
    "stable": "comes from injury, so it is not an effect. Use /stabilize, or a GM sets it with /gm override.",
    **dict.fromkeys(("energydrained", "energydrain", "negativelevel", "negativelevels"), _BY_DRAIN),
}


def listed() -> list[str]:
    """Every name that can be added as it stands."""
    found = []
    for row in _rows():
        needs_kind = "{kind}" in row["modifiers"]
        found += [_name(row, kind) for kind in kinds.ENERGY] if needs_kind else [row["name"]]
    return found


def proper_name(text: str) -> str | None:
    row, kind = _find(text)
    return _name(row, kind) if row else None


def action(text: str, *, rounds: int | None = None, level: int | None = None, given: Changes | None = None) -> Action:
    """What a name brings, with what was `given` in place of its own. A name that is not listed is a label."""
    step, (row, _) = _step(text, rounds, level, given), _find(text)
    return Action(step.effect.name, (step,), tuple(filter(None, row["descriptors"].split(";"))) if row else ())


def _step(text: str, rounds: int | None, level: int | None, given: Changes | None) -> ApplyEffect:
    name = names.label(text, "effect's name")
    if cure := _NOT_EFFECTS.get(_spelling(name)):
        raise Refusal(f"{names.quoted(name)} {cure}")
    row, kind = _find(name)
    own = given or Changes()
    if row is None:
        label = EffectTemplate(name=name, modifiers=own.modifiers, defenses=own.defenses, rounds=rounds)
        assumed = (Assumption.ONLY_A_LABEL,) * (given is None) + (Assumption.LEVEL_UNUSED,) * (level is not None)
        return ApplyEffect(label, custom=given is not None, assumed=assumed, resembles="" if given else _nearest(name))

    # Their own version of it keeps their spelling.
    name = name if given and names.key(name) == names.key(_name(row, kind)) else _name(row, kind)
    family, _, rank = row["family"].partition(" ")
    effect = EffectTemplate(
        name=name,
        flags=tuple(map(Flag, row["flags"].split())),
        family=family,
        rank=int(rank or 0),
        only=row["only"],
        unapplied=row["left"],
    )
    made = _with_changes(ApplyEffect(effect, level=level, custom=given is not None), row, kind, given)
    made = _with_temporary_hp(_with_duration(made, row["duration"], rounds), row["temporary"])
    if level is not None and not (
        row["scale"] or "level" in row["temporary"] or made.span is Span.BY_LEVEL or made.effect.tires
    ):
        return made.assuming(Assumption.LEVEL_UNUSED)
    return made


def _with_changes(made: ApplyEffect, row: Row, kind: str, given: Changes | None) -> ApplyEffect:
    if given and given.defenses != Defenses():
        return replace(made, effect=replace(made.effect, modifiers=given.modifiers, defenses=given.defenses))
    if "{kind}" in row["modifiers"] and not kind:
        raise Refusal(f"{row['name']} needs its kind, like Resist fire. It is {names.listed(kinds.ENERGY, 'or')}.")
    text, _, roll = row["modifiers"].format(n=_scaled(row["scale"], made.level), kind=kind).partition(" times ")
    built_in = changes(text) if text else Changes()
    if row["scale"] and made.level is None and (given is None or not built_in.modifiers):
        made = made.assuming(Assumption.LOWEST_FIGURES)
    effect = replace(made.effect, modifiers=(given or built_in).modifiers, defenses=built_in.defenses)
    return replace(made, effect=effect, rolled_amount=() if given else _dice(roll))


def _with_duration(made: ApplyEffect, written: str, rounds: int | None) -> ApplyEffect:
    duration, _, aftermath = written.partition(" then ")
    until = Until.RESTED if duration == "rest" and rounds is None else None
    # What rest leaves behind does not follow when so many rounds are up.
    follows = Aftermath(aftermath) if aftermath and (until or duration != "rest") else None
    made = replace(made, effect=replace(made.effect, rounds=rounds, until=until, aftermath=follows))
    if rounds is not None:
        return made
    fixed = _DURATION.fullmatch(duration)
    if fixed is None:
        return replace(made, span=_SPANS.get(duration, Span.FIXED), rolled_rounds=_dice(duration))
    rounds = int(fixed[1]) * ROUNDS_IN[fixed[2]]
    if fixed[3]:
        if made.level is None:
            return made.assuming(Assumption.NO_DURATION)
        rounds *= made.level
        made = replace(made, span=Span.BY_LEVEL)
    return replace(made, effect=replace(made.effect, rounds=rounds))


def _with_temporary_hp(made: ApplyEffect, written: str) -> ApplyEffect:
    _, by_level, most = written.partition("level")
    if not by_level:
        return replace(made, temporary_hp=_dice(written))
    plus = min(made.level or 1, int(most.lstrip("/") or limits.LEVEL))
    made = made if made.level else made.assuming(Assumption.LOWEST_FIGURES)
    return replace(made, temporary_hp=(*_dice(written), Term(plus)))


def _scaled(scale: str, level: int | None) -> int:
    steps = [step.split(":") for step in scale.split()]
    return max((int(figure) for least, figure in steps if int(least) <= (level or 1)), default=0)


def _dice(text: str) -> Expression:
    found = _DICE.match(text)
    if found is None:
        return ()
    count, sides, plus = (int(part or 0) for part in found.groups())
    return (Term(Dice(count, sides, count)), *[Term(plus)] * bool(plus))


@cache
def _rows() -> list[Row]:
    return csv_rows("effects.csv")


@cache
def _by_spelling() -> dict[str, Row]:
    return {_spelling(name): row for row in _rows() for name in (row["name"], *row["also"].split(";")) if name}


def _spelling(text: str) -> str:
    text = re.sub(r"""[\s'"(),:_-]""", "", names.key(text))
    for british, american in _AMERICAN.items():
        text = text.replace(british, american)
    return text


def _find(text: str) -> tuple[Row | None, str]:
    """The row, and the kind of energy that was named with it."""
    spelling = _spelling(text)
    if (found := _OF_ONE_ENERGY.fullmatch(spelling)) and (kind := defense_words.word(found[2])) in kinds.ENERGY:
        return _by_spelling()[f"{found[1]}energy"], kind
    return _by_spelling().get(spelling), ""


def _name(row: Row, kind: str) -> str:
    return f"{row['name']} ({kind})" if kind else row["name"]


def _nearest(text: str) -> str:
    close = process.extractOne(_spelling(text), list(_by_spelling()), scorer=fuzz.ratio, score_cutoff=_NEAR_ENOUGH)
    return _by_spelling()[close[0]]["name"] if close else ""
