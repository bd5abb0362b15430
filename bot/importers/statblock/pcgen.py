"""PCGen's run-on stat block, reworded as the run-in layout of the rulebooks."""

import re

from bot.importers.statblock.text import SIZES, pattern

_SIZES = {size[0]: size for size in SIZES.split("|")}
_HEAD = pattern(r"([^;]{1,200}); size:? ([fdtsmlhgc]) type:? ")
_TITLE = pattern(r"(.*), (?=(?:fe)?male\b)|([^,]*), ")
_HIT_DICE = pattern(r"(?<=; hd )[^;]{1,200}")
_ATTACKS = pattern(r"(; ac:? \d+ ?\([^()]*\)), ([^;]*?)(?: or)? ?(?=;)")
# Its name, bonuses, range and kind, then its damage, critical, hand, size and properties.
_ATTACK = pattern(
    r"^(.{1,200}?) ([+-][\d/+-]{1,40}) (?:\d+'|\d+ ft\.?)?/\S* "
    r"\(([\dd+-]+) (\d+(?:-20)?)/(x\d) (.{0,30}?)\b[fdtsmlhgc]\b ?(.*)\)"
)


def as_run_in(lines: list[str]) -> list[str]:
    at = next((at for at, line in enumerate(lines) if re.search(r"(?i)\bsize:? [a-z](?: type|$)", line)), None)
    if at is None:
        return lines
    first = next((n for n in range(at, max(-1, at - 3), -1) if re.search(r"(?i)^[^;]*, [^;]*[a-z]\d", lines[n])), at)
    if not (head := _HEAD.match(text := " ".join(lines[first:]))):
        return lines
    title = _TITLE.sub(lambda name: f"{(name[1] or name[2]).replace(':', '')}: ", head[1], count=1)
    text = f"{title}; {_SIZES[head[2].lower()]} {text[head.end() :]}"
    text = _HIT_DICE.sub(lambda dice: re.sub(r"[()]", "", dice[0]), text, count=1)
    text = _ATTACKS.sub(lambda found: f"{found[1]}; Full Atk {_attacks(found[2])}", text, count=1)
    # It lists every quality under SA, and coins as gear.
    text = re.sub(r"(?i); sa: ", "; SQ ", re.sub(r"(?i) (?=al: )", "; ", text))
    text = re.sub(r"(?i)(?<=uncanny dodge) \([^()]*\)", "", text)
    text = re.sub(r"(?i)(\d) coin \((platinum|gold|silver|copper)\)", r"\1 \2", text)
    return [*lines[:first], re.sub(r"(?i),? (?=deity:|\w+ - known:)", "; Tactics ", text, count=1)]


def _attacks(listed: str) -> str:
    return " or ".join(_ATTACK.sub(_attack, each) for each in re.split(r"(?i)(?<=\)) or ", listed))


def _attack(found: re.Match[str]) -> str:
    name, bonuses, damage, threat, times, hand, properties = found.groups()
    name = re.sub(r"(.+?) (\+\d)\b", r"\2 \1", name, count=1)
    rider = f" plus {properties.strip('( +)')}" if re.search(r"\dd\d", properties) else ""
    return f"{name} {bonuses} ({damage}/{threat}/{times}{rider}{', two-handed' * ('both' in hand.lower())})"
