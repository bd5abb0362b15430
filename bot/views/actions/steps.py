"""Steps that have yet to happen, as text that leaves nothing out. `panel/gist.py` has the short way."""

from collections import Counter
from collections.abc import Iterable
from typing import assert_never

from bot.core import dice, kinds, names
from bot.core.dice import Expression, Hit
from bot.model.action import (
    Action,
    ApplyEffect,
    AttackRoll,
    Check,
    Damage,
    Fact,
    Figure,
    Heal,
    If,
    Later,
    Note,
    OnActor,
    OneOf,
    RemoveEffect,
    Restore,
    SavingThrow,
    Special,
    SpellResistance,
    Step,
    Steps,
    Summon,
)
from bot.model.effect_template import ROUNDS_IN
from bot.model.stats import ABILITIES, SAVES, SaveKind
from bot.model.weapon_text import attack_written
from bot.rules.damage.defenses import SHARED
from bot.srd import conditions
from bot.views.combat import effects
from bot.views.text import plain

_RULES = {
    "death": "death",
    "half con": "half of their Con is lost",
    "stabilize": "stops them dying",
    "lose a level": "a level is lost",
    "awaken": "awakens it as a magical beast",
    "thorns": "{} slashing damage less their AC",
    **dict.fromkeys(("raise", "resurrect", "resurrect truly"), "brings them back to life"),
}


def in_full(steps: Steps) -> str:
    return counted(map(line, steps), "; ") or "nothing"


def counted(lines: Iterable[str], between: str) -> str:
    """Four missiles are told once, as 4 × one of them."""
    return between.join(f"{count} × " * (count > 1) + text for text, count in Counter(filter(None, lines)).items())


def line(step: Step) -> str:
    match step:
        case Action() | SpellResistance():
            return in_full(step.steps)
        case AttackRoll(attack=attack) if attack.damage or attack.extra:
            return plain(attack_written(attack)) + f" plus {_bracketed(step.hit)}" * bool(step.hit)
        case AttackRoll():
            return _branch(f"on a hit with a {sort_of(step)}", step.hit)
        case SavingThrow():
            save = SAVES[step.stat] + f" DC {step.dc}" * bool(step.dc)
            if step.success and not step.fail:
                return _branch(f"on a successful {save} save", step.success)
            heading = f"{save} for half" if step.kind is SaveKind.FOR_HALF else f"on a failed {save} save"
            return _branch(heading, step.fail, step.success)
        case Check():
            return _branch(f"on a successful {effects.stat_named(step.stat)} check", step.success, step.fail)
        case If():
            return _branch(f"if {tests(step)}", step.then, step.otherwise)
        case OneOf():
            return _branch(f"by {'a ' if step.dice == 1 else step.dice}d{step.sides}, one of", step.outcomes)
        case OnActor():
            return _branch("to the caster", step.steps)
        case Later():
            return _branch(when(step), step.steps)
        case Damage():
            return _damage(step)
        case Heal():
            amounts, per = ", ".join(map(figure, step.amounts)), f" per {step.per}" * bool(step.per)
            return f"{amounts} temporary hp{per}" if step.temporary else f"heals {amounts}{per}"
        case ApplyEffect():
            later = (_branch(each.on.value, each.action.steps) for each in step.triggers)
            return ", ".join([effects.in_full(step.effect), *_rolled_parts(step), *later])
        case Restore():
            lost = (each.capitalize() if each[:3] in ABILITIES else each for each in step.kinds)
            what = "ability damage" if set(step.kinds) == set(ABILITIES) else plain(names.listed(lost))
            return f"restores {figure(step.amount) if step.amount else 'all'} {what}"
        case RemoveEffect():
            ended = plain(names.listed("spells" if each == "spell" else each for each in step.matching))
            return f"{'ends' if step.check is None else 'may dispel'} {ended}"
        case Summon():
            return f"summons {figure(step.count)} {plain(step.creature)}"
        case Special():
            return in_full(step.steps) if step.steps else of_a_rule(step) or step.rule
        case Note():
            return plain(step.text)
        case _:
            assert_never(step)


def of_a_rule(step: Special) -> str:
    return _RULES.get(step.rule, "").format(step.figure)


def _branch(heading: str, first: Steps, otherwise: Steps = ()) -> str:
    return f"{heading}: {_bracketed(first)}" + (f", or else {_bracketed(otherwise)}" if otherwise else "")


def _bracketed(steps: Steps) -> str:
    """So that it is plain how far a save or a condition reaches."""
    text = in_full(steps)
    return f"({text})" if ";" in text or ", or else " in text else text


def _damage(step: Damage) -> str:
    if isinstance(step.amount, Hit) and SHARED in step.amount.qualities:
        total = sum(amount for _, amount in step.amount.parts)
        return f"{total}{' nonlethal' * step.nonlethal} damage, as the guardian"
    share, amount = f"1/{step.divided_by} of " * (step.divided_by > 1), figure(step.amount)
    noun = " nonlethal" * step.nonlethal + " damage" * (not amount.endswith((kinds.NEGATIVE_LEVELS, " drain")))
    return f"{share}{amount}{noun}" + f", half of it {step.half_as}" * bool(step.half_as)


def sort_of(roll: AttackRoll) -> str:
    return f"{'ranged' if roll.attack.ranged else 'melee'} {'touch' if roll.attack.touch else 'attack'}"


def tests(step: If) -> str:
    return plain(" or ".join(" and ".join(map(_fact, each)) for each in step.alternatives))


def _fact(fact: Fact) -> str:
    if fact.at_most is None:
        return "not " * fact.negated + ("already " if conditions.find(fact.word) else "under ") * fact.had + fact.word
    if fact.word == "size":
        return "large enough" if fact.negated else "small enough"
    unit = fact.word.capitalize() if fact.word in ABILITIES else fact.word.replace("hd", "HD")
    return f"{'over' if fact.negated else 'at most'} {fact.at_most} {unit}"


def when(step: Later) -> str:
    wait = span(step.rolled, step.rounds)
    return f"{step.times} more times, {wait} apart" if step.times > 1 else f"after {wait}"


def _rolled_parts(step: ApplyEffect) -> list[str]:
    parts = [f"times {figure(step.rolled_amount)}"] if step.rolled_amount else []
    parts += [f"{figure(step.temporary_hp)} temporary hp"] if step.temporary_hp else []
    return parts + ([f"for {span(step.rolled_rounds, step.rounds_each)}"] if step.rolled_rounds else [])


def figure(amount: Figure) -> str:
    written = dice.hit_written(amount) if isinstance(amount, Hit) else dice.written(amount)
    words = (word.capitalize() if word in ABILITIES else word for word in written.split(" "))
    return plain(" ".join(word for word in words if word not in ("area", "untyped")))


def span(rolled: Expression, rounds: int) -> str:
    """A roll counts whole rounds, minutes, hours or days."""
    name, size = [each for each in ROUNDS_IN.items() if rounds % each[1] == 0][-1]
    if not rolled:
        return effects.duration(rounds, size)
    return f"({figure(rolled)})×{rounds // size} {name}s" if rounds > size else f"{figure(rolled)} {name}s"
