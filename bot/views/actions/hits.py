"""A hit as text: what it dealt, each step that changed the figure, and what it was taken to be."""

from typing import assert_never

from bot.core import kinds
from bot.model.events.injury import Assumed, Step, Struck, Why
from bot.views.telling import from_whom
from bot.views.text import bold, plain
from bot.views.visibility.masks import SecretStep

ASSUMPTIONS = {
    Assumed.ORDINARY_WEAPON: "Taken as an ordinary weapon. Label it if not: 7 fire, 7 slashing magic.",
    Assumed.NO_FORM: "Taken as neither bludgeoning, piercing nor slashing.",
    Assumed.NOT_AN_AREA: "Taken as not an area effect. Add area if it is one.",
    Assumed.NOT_A_SPELL: "Taken as no spell that allows spell resistance. If it is one, add spell: 30 cold spell.",
}
_ARITHMETIC = (Why.RESISTS, Why.VULNERABLE, Why.REDUCED)


def line(hit: Struck) -> str:
    return f"💥 {bold(hit.who.name)} takes {amount(hit)}{from_whom(hit.source)}{notes(hit)}"


def amount(hit: Struck) -> str:
    if not hit.dealt:
        return "**no** damage"
    if 0 < hit.nonlethal < hit.dealt:
        return f"**{hit.dealt - hit.nonlethal}** damage and **{hit.nonlethal}** nonlethal"
    return f"**{hit.dealt}**{' nonlethal' * bool(hit.nonlethal)} damage"


def notes(hit: Struck) -> str:
    """In brackets, with a space before, or nothing."""
    said = [_as_seen(step) if isinstance(step, SecretStep) else _in_figures(step) for step in hit.steps]
    untouched = [" ".join(filter(None, (str(amount), _named(kind)))) for kind, amount in hit.untouched]
    steps = [step for step in hit.steps if step.why is not Why.BYPASSED]
    sums = [step for step in steps if step.why in _ARITHMETIC and not isinstance(step, SecretStep)]
    if sums and len(sums) == len(steps) == len({step.kind for step in sums}):
        said = [" + ".join([*map(_in_figures, sums), *untouched]), *["past DR"] * (len(steps) < len(hit.steps))]
    else:
        said += [f"{each} in full" for each in untouched]
    if hit.percentile:
        passed = any(step.why is Why.PASSED_THROUGH for step in hit.steps)
        said.insert(0, f"incorporeal: d% {hit.percentile}" + ("" if passed else " connects"))
    said += ["same incident"] * hit.joined + [f"{hit.absorbed} off temporary hp"] * bool(hit.absorbed)
    return f" ({', '.join(dict.fromkeys(said))})" if said else ""


def loss(kind: str, amount: int) -> str:
    """With an amount of 0, only its name."""
    if kind == kinds.NEGATIVE_LEVELS:
        return f"**{amount}** negative level{'s' * (amount != 1)}" if amount else kind
    name = plain(kind.capitalize()) + " damage" * (kind in kinds.ABILITY_DAMAGE)
    return f"**{amount}** {name}" if amount else name


def loss_left(kind: str, now: int | None) -> str:
    if now is None:
        return ""
    return f" ({now} in all)" if kind == kinds.NEGATIVE_LEVELS else f" ({plain(kind[:3].capitalize())} is now {now})"


def _kind(step: Step) -> str:
    return _named(step.kind)


def _named(kind: str) -> str:
    return "sneak attack" if kind == kinds.SNEAK else plain(kind.replace(" ", "/"))


def _in_figures(step: Step) -> str:
    before, what = step.before, " ".join(filter(None, (str(step.before), _kind(step))))
    match step.why:
        case Why.SAVED:
            return f"halved from {before}" if before else "halved"
        case Why.EVASION:
            return f"improved evasion halves {before}" if step.after else "evasion"
        case Why.INCORPOREAL:
            return f"{what} cannot touch the incorporeal"
        case Why.PASSED_THROUGH:
            return f"{what} passes through"
        case Why.IMMUNE:
            return f"immune to {what}"
        case Why.HALVES:
            return f"{what} halved"
        case Why.HEALS:
            return f"{what} heals {step.after}"
        case Why.SOAKED:
            return f"{what} − {before - step.after} soaked"
        case Why.SPARED:
            return f"{before} would leave no hit point"
        case Why.RESISTS:
            return f"{what} − {before - step.after} resisted"
        case Why.VULNERABLE:
            return f"{what} + {step.after - before} vulnerable"
        case Why.REDUCED:
            return f"{before} − {before - step.after} DR"
        case Why.BYPASSED:
            return "past DR"
        case Why.REGENERATES:
            return "regeneration"
        case Why.SHARED:
            return f"{before} − {before - step.after} taken by their guardian"
        case _:
            assert_never(step.why)


def _as_seen(step: SecretStep) -> str:
    kind = "" if kinds.forms_of(step.kind) else _kind(step)
    match step.why:
        case Why.SAVED:
            return "halved"
        case Why.EVASION:
            return "partly dodged" if step.after else "dodged"
        case Why.INCORPOREAL:
            return "a mundane blow finds nothing to strike"
        case Why.PASSED_THROUGH:
            return "passes through"
        case Why.HEALS:
            return f"mended by {kind}"
        case Why.VULNERABLE:
            return f"{kind or 'it'} bites deep"
        case Why.REGENERATES:
            return "the wound starts to close"
        case Why.SHARED:
            return "another bears some of it"
        case _ if step.after:
            return f"{kind} partly shrugged off".strip()
        case _:
            return f"unharmed by {kind}" if kind else "shrugged off"
