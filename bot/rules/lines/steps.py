"""The steps that hold others. Each is a heading, a colon and what follows: `Will negates: Dazed 1 round`."""

import re

from bot.core import limits, names
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Fact,
    If,
    Later,
    OnActor,
    OneOf,
    RemoveEffect,
    SavingThrow,
    SpellResistance,
    Step,
    Steps,
)
from bot.model.defenses import Immunity
from bot.model.effect_template import ROUNDS_IN, EffectTemplate
from bot.model.stats import SaveKind, Stat
from bot.model.weapon import Attack
from bot.parse.modifiers import changes
from bot.rules.lines import durations, effects, facts, results, text
from bot.rules.lines.context import Context

_SAVES = {"fortitude": Stat.FORT, "fort": Stat.FORT, "reflex": Stat.REF, "ref": Stat.REF, "will": Stat.WILL}
SAVE = (
    rf"(?P<save>{'|'.join(_SAVES)})(?: save)?(?: DC (?P<dc>\d{{1,3}}))?(?P<object> \(object\))? "
    r"(?:for )?(?P<how>negates|partial|half|ends|disbelief)(?P<hd> plus HD)?"
)
ATTACK = (
    r"(?:ray|(?:(?P<range>melee|ranged) )?(?P<how>touch(?: attack)?|attack))(?: (?P<bonus>[+-]\d{1,3}))?"
    r"(?P<apart> alone)?(?: (?P<threat>1\d)-20)?(?: x(?P<times>[2-5]))?"
)
_CHECK = r"(?P<stat>[a-z ()]+?)(?: (?P<bonus>[+-]\d{1,3}))? (?:check DC (?P<dc>-?\d{1,3})|against (?P<against>.+))"
_IF = r"if (.+)"
_DAYS_AT_MOST = 10_000


class Reader:
    """From clauses to steps. `read_line` is for the whole line that an effect's trigger holds."""

    def __init__(self, at: Context, read_line: effects.ReadLine) -> None:
        self._at, self._read_line = at, read_line

    def all(self, written: str) -> Steps:
        return _within_the_limit(tuple(step for clause in text.clauses(written) for step in self.clause(clause)))

    def clause(self, written: str) -> Steps:
        if text.inside(written) is not None:
            return self.all(written)
        head, *body = text.pieces(written, ":", 2)
        first, *rest = text.pieces(head, " and ", 2)
        # "And" joins two results, unless it is a part of a test or of a name.
        has_a_name = body and head.lower().startswith(("as ", "disease "))
        if rest and not (has_a_name or text.whole(_IF, head)):
            return self.clause(first) + self.clause(": ".join((*rest, *body)))
        if body:
            return self._headed(head, body[0])
        if (found := text.whole(SAVE, head)) and found["how"].lower() == "ends":
            return (self.save(found, (), (RemoveEffect((names.key(self._at.name),)),)),)
        if found := text.whole(r"(.+), each (\(.+\))", head):
            losses = self.clause(found[1])
            return tuple(replace(s, each_loss=self.all(found[2])) if isinstance(s, Damage) else s for s in losses)
        if found := text.whole(rf"is banished(?: ({durations.PATTERN}))?", head):
            gone = f"Banished [no actions; beyond harm; no dispel] {found[1] or 'until removed'}"
            return self.clause(f"if summoned: ends Summoned else {gone}")
        if head.lower() == "nothing":
            return ()
        return (effects.read(head, self._at, self._read_line) or results.read(head, self._at),)

    def save(self, found: re.Match[str], fail: Steps, success: Steps = ()) -> SavingThrow:
        stat, kind = _SAVES[found["save"].lower()], SaveKind.FOR_HALF if found["how"].lower() == "half" else None
        living_only = stat is Stat.FORT and not found["object"]
        dc = int(found["dc"] or self._at.dc)
        return SavingThrow(stat, dc, kind or SaveKind.NEGATES, fail, success, bool(found["hd"]), living_only)

    def attack(self, found: re.Match[str], hit: Steps) -> AttackRoll:
        attack = Attack(
            name=self._at.name[: limits.NAME_LENGTH],
            bonuses=(text.number(found["bonus"], 200, -200),) if found["bonus"] else (),
            ranged=not found["how"] or (found["range"] or "").lower() == "ranged",
            touch=(found["how"] or "").lower() != "attack",
            threat=int(found["threat"] or 20),
            multiplier=int(found["times"] or 2),
        )
        return AttackRoll(attack, hit, unstated=not found["bonus"], apart=bool(found["apart"]))

    def _headed(self, head: str, body: str) -> Steps:
        at = self._at
        if found := text.whole(SAVE, head):
            return (self.save(found, *self._either(body)),)
        if found := text.whole(_IF, head):
            return (If(facts.alternatives(found[1]), *self._either(body)),)
        if found := text.whole(ATTACK, head):
            return (self.attack(found, self.clause(body)),)
        if found := text.whole(r"(\d{1,3}) times?", head):
            return _within_the_limit(self.clause(body) * int(found[1]))
        if head.upper() == "SR":
            return (SpellResistance(at.level + at.penetration, self.clause(body)),)
        if head.lower() in ("caster", "user"):
            return (OnActor(self.clause(body)),)
        if found := text.whole(r"after (.+)|every (.+), (\d{1,5}) times?", head):
            wait, times = durations.read(found[1] or found[2]), int(found[3] or 1)
            return (Later(wait.rounds or wait.unit, self.clause(body), times, wait.rolled),) * bool(times)
        if found := text.whole(r"as(?: ([^()]+?))?(?: \((.+)\))?", head):
            name, own = names.tidy(found[1] or "")[: limits.NAME_LENGTH], text.listed(names.key(found[2] or ""))
            within = at._replace(name=name or at.name, descriptors=(*at.descriptors, *own))
            return (Action(name, Reader(within, self._read_line).clause(body), tuple(own)),)
        if found := text.whole(r"roll (?:1?d(100|[1-9]\d?|%)|2d(20|1?[1-9]|10))", head):
            sides = 100 if found[1] == "%" else int(found[1] or found[2])
            return (self._one_of(1 if found[1] else 2, sides, body),)
        if found := text.whole(r"disease (.+) DC (\d{1,3})(?: after (.+))?", head):
            return (_disease(names.label(found[1], "disease's name", 35), int(found[2]), found[3], self.clause(body)),)
        if found := text.whole(_CHECK, head):
            return (_check(found, *self._either(body)),)
        raise Refusal(f"I cannot read {names.quoted(head)} before a colon. Write it like Will negates: or if undead:.")

    def _either(self, body: str) -> tuple[Steps, Steps]:
        first, *otherwise = text.pieces(body, " else ", 2)
        heads = text.pieces(first, ":")[:-1]
        if otherwise and any(text.whole(each, head) for each in (SAVE, _IF, _CHECK) for head in heads):
            raise Refusal(f"I cannot tell what the “else” of {names.quoted(body)} belongs to. Add brackets.")
        return self.clause(first), self.clause(otherwise[0]) if otherwise else ()

    def _one_of(self, dice: int, sides: int, body: str) -> OneOf:
        up_to, outcomes = [dice - 1], []
        for each in text.clauses(body):
            found = text.whole(r"(?:(\d{1,3})-)?(\d{1,3}): (.+)", each)
            if not found or int(found[1] or found[2]) != up_to[-1] + 1 or not up_to[-1] < int(found[2]) <= dice * sides:
                raise Refusal(
                    f"The faces of a roll run on from {dice}, as in (1-2: Dazed; 3: nothing). {names.quoted(each)}"
                )
            up_to.append(int(found[2]))
            outcomes.append(Action("", self.clause(found[3])))
        return OneOf(sides, tuple(up_to[1:]), tuple(outcomes), dice)


def resisted(found: Steps, bonus: int) -> Steps:
    """Spell resistance comes after a touch attack, and before everything else."""

    def behind_it(step: Step) -> Step:
        if isinstance(step, AttackRoll):
            return replace(step, hit=(SpellResistance(bonus, step.hit),))
        return step if isinstance(step, OnActor) else SpellResistance(bonus, (step,))

    return tuple(map(behind_it, found))


def _check(found: re.Match[str], success: Steps, fail: Steps) -> Check:
    against = tuple(map(_stat, text.pieces(found["against"], " or "))) if found["against"] else ()
    dc, stated = (None if each is None else int(each) for each in (found["dc"], found["bonus"]))
    return Check(_stat(found["stat"]), dc, against[:4], stated, success=success, fail=fail)


def _stat(written: str) -> Stat:
    return changes(f"+1 {written}").modifiers[0].stat


def _disease(name: str, dc: int, incubation: str | None, damage: Steps) -> Action:
    """Its damage comes after the incubation, and then with each day's failed save. Two successes running end it."""
    mending, day = f"{name}, mending", ROUNDS_IN["day"]
    cured = If(
        ((Fact(names.key(mending), had=True),),),
        (RemoveEffect((names.key(name), names.key(mending))),),
        (ApplyEffect(EffectTemplate(name=mending, descriptors=(Immunity.DISEASE,))),),
    )
    daily = SavingThrow(Stat.FORT, dc, fail=(RemoveEffect((names.key(mending),)), *damage), success=(cured,))
    course: Steps = (*damage, Later(day, (daily,), _DAYS_AT_MOST))
    if incubation:
        wait = durations.read(incubation)
        course = (Later(wait.rounds or wait.unit, course, rolled=wait.rolled),)
    return Action(name, course, (Immunity.DISEASE,))


def _within_the_limit(steps: Steps) -> Steps:
    if len(steps) > limits.SWINGS:
        raise Refusal(f"That is past the limit of {limits.SWINGS} steps at once.")
    return steps
