"""A poison typed out: DC 14, 1d6 Con/2d6 Con."""

import re

from bot.core import limits, names
from bot.core.kinds import NEGATIVE_LEVELS
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.effect_template import ROUNDS_IN
from bot.model.weapon import Affliction, DamageDice, Poison, PoisonDamage
from bot.parse.dice import amounts
from bot.parse.figures import ABILITY_NAMES, checked_dc

_LONGEST = 300
_FORMS = "Write a poison like DC 14, 1d6 Con/2d6 Con, with none for a stage that does nothing."
_DC = re.compile(r"\bdc ?([0-9]+)|\bfort(?:itude)?(?: save)? ?([0-9]+)(?![0-9d])|^([0-9]+) ?[,;](?=.*[/,;])")
_PADDING = re.compile(
    r"\b(?:injury|contact|inhaled|ingested|poison|fort|fortitude|save|negates|points? of|points?|temporary|"
    r"damage|dmg|effect|is|of)\b|[:()*]"
)
_BOTH = re.compile(r"(?:initial|primary) ?(?:and|&|/) ?secondary(.*)|(.*)\b(?:both|twice|initial and secondary)")
_LABELLED = re.compile(r"(?:(?:initial|primary)(?P<initial>.*?))?(?:secondary(?P<secondary>.*))?")
_LOSS = re.compile(
    r"(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+)(?: ?(?P<bonus>[+-] ?[0-9]+))?|(?P<flat>[0-9]+)) ?"
    r"(?P<permanent>permanent )?"
    rf"(?P<kind>{'|'.join(ABILITY_NAMES)}|hp|hit(?: points?)?|negative levels?)(?P<drain> drain)?\b"
)
_AFFLICTIONS = {
    Affliction.UNCONSCIOUS: "unconscious(?:ness)?",
    Affliction.ASLEEP: "a?sleep",
    Affliction.PARALYZED: "paraly(?:sis|[sz]ed)",
    Affliction.HALF_CON: "half con(?:stitution)?",
    Affliction.DEATH: "death|dead",
}
_AFFLICTION = re.compile(
    rf"(?:{'|'.join(f'({each})' for each in _AFFLICTIONS.values())})"
    r"(?: (?:for )?(?:another )?(?P<time>[0-9]{1,2}d[1-9][0-9]?(?: ?\+ ?[0-9]{1,3})?|[1-9][0-9]{0,3}|an?|one) ?"
    r"(?P<unit>round|min|minute|hour|hr|day|week)s?)?\b"
)
_A_MINUTE, _HOURS = ("1", "minute"), ("1d3", "hour")
_JOINER = re.compile(r"(?:[ +&,]|and\b|plus\b)*")


def poison(text: str, dc: int | None = None, name: str = "Poison") -> Poison:
    """`dc` serves when the text gives none."""
    plain = _plain(text)
    if written := _DC.search(plain):
        dc = int(next(filter(None, written.groups())))
        plain = f"{plain[: written.start()]} {plain[written.end() :]}"
    initial, secondary = stages(*_stages(_unpadded(plain)))
    if dc is None:
        raise Refusal(f"That poison needs a DC. {_FORMS}")
    if initial == secondary == PoisonDamage():
        raise Refusal(f"That poison does nothing. {_FORMS}")
    return Poison(name=name, dc=checked_dc(dc), initial=initial, secondary=secondary)


def stages(initial: str, secondary: str) -> tuple[PoisonDamage, PoisonDamage]:
    """With no time given, what the first save brings lasts until the second, and what that brings for 1d3 hours."""
    first, second = poison_damage(initial), poison_damage(secondary)
    return _timed(first, _HOURS if second == PoisonDamage() else _A_MINUTE), _timed(second, _HOURS)


def poison_damage(text: str) -> PoisonDamage:
    """One stage: 1d4 Str + 1d4 Con, 1 Con drain, 2d12 hp, unconscious 1d3 hours or none."""
    plain = _unpadded(_plain(text))
    if plain in ("none", "nothing", "no", "0", "-"):
        return PoisonDamage()
    parts: list[DamageDice] = []
    stage, rest = PoisonDamage(), plain
    while rest or not plain:
        if loss := _LOSS.match(rest):
            parts.append(_part(loss))
        elif not stage.affliction and (loss := _AFFLICTION.match(rest)):
            affliction = next(each for each, group in zip(_AFFLICTIONS, loss.groups(), strict=False) if group)
            stage = PoisonDamage(affliction=affliction)
            stage = _lasting(stage, loss["time"], loss["unit"]) if loss["time"] else stage
        else:
            raise Refusal(f"I cannot read {names.quoted(rest)} as what a poison does. {_FORMS}")
        rest = _JOINER.sub("", rest[loss.end() :], count=1)
    if len(parts) > limits.PARTS:
        raise Refusal(f"One stage of a poison has at most {limits.PARTS} parts.")
    return replace(stage, parts=tuple(part for part in parts if part.count or part.bonus))


def _timed(stage: PoisonDamage, usual: tuple[str, str]) -> PoisonDamage:
    passes = stage.affliction in (Affliction.UNCONSCIOUS, Affliction.ASLEEP, Affliction.PARALYZED)
    return _lasting(stage, *usual) if passes and not stage.lasts else stage


def _lasting(stage: PoisonDamage, time: str, unit: str) -> PoisonDamage:
    [amount] = amounts("1" if time.isalpha() else time)
    return replace(stage, lasts=amount, unit=ROUNDS_IN[{"min": "minute", "hr": "hour"}.get(unit, unit)])


def _plain(text: str) -> str:
    if len(text) > _LONGEST:
        raise Refusal(f"A poison takes at most {_LONGEST} characters. {_FORMS}")
    return " ".join(names.key(text).replace(":", " ").split())


def _unpadded(text: str) -> str:
    return " ".join(_PADDING.sub(" ", text).split()).strip(" ,;.")


def _stages(text: str) -> list[str]:
    if both := _BOTH.fullmatch(text):
        return [both[1] or both[2] or ""] * 2
    if text and (labelled := _LABELLED.fullmatch(text)):
        stages = [labelled["initial"] or "none", labelled["secondary"] or "none"]
    else:
        text = re.sub(r"\b(?:initial|primary)\b|\bsecondary$", "", text)
        stages = re.split(r"[/;,] ?(?:then|secondary)|[/;]|\bthen\b|\bsecondary\b", text)
        stages = stages if len(stages) > 1 else text.split(",")
    if len(stages) != 2:
        raise Refusal(f"A poison has two stages, initial and secondary. {_FORMS}")
    initial, secondary = (stage.strip(" ,;/.").removesuffix(" and") for stage in stages)
    return [initial, initial if secondary in ("same", "the same") else secondary]


def _part(loss: re.Match[str]) -> DamageDice:
    if loss["kind"] in ABILITY_NAMES:
        kind = ABILITY_NAMES[loss["kind"]].value + " drain" * bool(loss["drain"] or loss["permanent"])
    else:
        kind = NEGATIVE_LEVELS if loss["kind"].startswith("negative") else "untyped"
    count, sides = (int(loss["count"] or 1), int(loss["sides"])) if loss["sides"] else (0, 1)
    bonus = int((loss["flat"] or loss["bonus"] or "0").replace(" ", ""))
    if count > 100 or not 1 <= sides <= 100 or abs(bonus) > 1_000:
        raise Refusal("A poison rolls at most 100 dice of 1 to 100 sides, and adds at most 1,000.")
    return DamageDice(count, sides, bonus, kind)
