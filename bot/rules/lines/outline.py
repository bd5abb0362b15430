"""A line's clauses, sorted: those that are about the whole of it, and the results that are left to read."""

from dataclasses import dataclass, field

from bot.core import names
from bot.core.value import replace
from bot.model.action import Action, ActionKind, Allowance, Reach
from bot.model.cost import Experience
from bot.model.effect_template import ELSEWHERE
from bot.rules.lines import durations, steps, text
from bot.rules.lines.context import Context

_REACHES = {"self": Reach.SELF, "personal": Reach.SELF, "area": Reach.AREA, "one dead": Reach.DEAD}


@dataclass
class Outline:
    action: Action  # With no steps yet.
    at: Context  # What the results are to be read under.
    headings: list[str] = field(default_factory=list)  # With no colon, so that each governs all the results.
    results: list[str] = field(default_factory=list)
    again: bool = False  # Its user can repeat it for as long as it lasts.
    repeats: int | None = None  # How often, if there is a limit.


def of(line: str, at: Context) -> Outline:
    outline = Outline(Action(at.name, (), kind=ActionKind.POWER), at)
    for clause in text.clauses(line):
        plain = names.key(clause)
        if _is_a_heading(plain):
            outline.headings.append(clause)
        elif not (_take_its_targets(outline, plain) or _take_its_terms(outline, plain)):
            outline.results.append(clause)
    keeps_time = outline.again or any(each.lower().startswith(("[]", "caster:")) for each in outline.results)
    if outline.at.needs_concentration and not keeps_time:
        outline.results.append("caster: []")  # Their concentration, as an effect that they can lose.
    if "sonic" in outline.at.descriptors:
        # Silence stops all of it, whereas an immunity to sonic stops only its damage.
        outline.at = outline.at._replace(descriptors=(*outline.at.descriptors, "sound"))
    return outline


def _is_a_heading(clause: str) -> bool:
    """`Will ends` is a result."""
    is_a_save = text.whole(steps.SAVE, clause) and not clause.endswith("ends")
    return bool(is_a_save or text.whole(steps.ATTACK, clause) or text.whole(r"if [^:]+", clause))


def _take_its_targets(outline: Outline, clause: str) -> bool:
    """Whether the clause said whom it reaches."""
    action = outline.action
    if clause in _REACHES:
        outline.action, outline.at = replace(action, reach=_REACHES[clause]), outline.at._replace(area=clause == "area")
    elif found := text.whole(r"one|(?:up to )?(\d{1,3})(?: targets?| creatures?)|up to (\d{1,3})", clause):
        outline.action = replace(action, most_targets=max(1, int(found[1] or found[2] or 1)))
    elif found := text.whole(r"up to (\d[\dd+]*) (hd|hp) in all", clause):
        outline.action = replace(action, allowance=Allowance(text.amount(found[1]), "HD" if found[2] == "hd" else "hp"))
    elif clause == "split":
        outline.action = replace(action, split=True)
    else:
        return False
    return True


def _take_its_terms(outline: Outline, clause: str) -> bool:
    """Whether the clause gave its duration, its cost or what else it is."""
    action, at = outline.action, outline.at
    if found := text.whole(r"(no )?(?:sr|spell resistance):? ?(yes|no)?", clause):
        outline.at = at._replace(resistible=not found[1] and found[2] != "no")
    elif found := text.whole(r"(?:lasts|duration:?) (.+)", clause):
        outline.at = at._replace(lasts=durations.read(found[1]))
    elif clause == "instantaneous":
        outline.at = at._replace(instantaneous=True)
    elif clause == ELSEWHERE:
        outline.at = at._replace(elsewhere=True)
    elif found := text.whole(r"counts as (.+)", clause):
        outline.at = at._replace(descriptors=(*at.descriptors, *text.listed(found[1])))
    elif found := text.whole(r"again(?: (\d{1,3}) times?)?", clause):
        outline.again, outline.repeats = True, int(found[1]) if found[1] else None
    elif found := text.whole(r"costs ([1-9]\d{0,4}) xp", clause):
        outline.action = replace(action, costs=(Experience(int(found[1])),))
    elif clause == "mental":
        outline.action = replace(action, kind=ActionKind.MENTAL)
    else:
        return clause == "no save"
    return True
