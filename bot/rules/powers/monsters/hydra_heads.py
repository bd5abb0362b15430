"""Cutting off a hydra's heads, and searing the stumps."""

import re
from collections.abc import Iterator

from bot.core import dice
from bot.core.numbers import plural
from bot.core.value import replace
from bot.model.action import Action, ActionKind, ApplyEffect, Damage, Later, Note, Reach, RemoveEffect, Special, Steps
from bot.model.character import Character
from bot.model.effect_template import ROUNDS_IN, EffectTemplate
from bot.rules.actions.option import Group, Option, of_an_action
from bot.rules.powers.monsters.hydra import EXTRA, SEARED, STUMP, at_first, count, heads

_REGROWTH = (dice.Term(dice.Dice(1, 4, 1)),)


def options(hydra: Character) -> Iterator[Option]:
    """They are the GM's to use, once a sunder or a flame has done it."""
    left, stumps = heads(hydra), count(hydra, STUMP)
    head_hp = (hydra.max_hp or 0) // at_first(hydra)
    wound: Steps = (Damage((dice.Term(head_hp // 2, label="untyped"),), by_their_figures=True),) * (head_hp > 1)
    extra = Action(EXTRA, (Later(ROUNDS_IN["day"], (Note("an extra head withers"),)),))
    # Of several stumps, searing takes the one that bears the latest mark.
    marks = [int(m[1]) for e in hydra.effects for d in e.descriptors if (m := re.fullmatch(r"stump (\d+)", d))]
    latest = max(marks, default=0)
    stump = Action(STUMP, (Later(1, (Note("two heads grow from a stump"), extra), rolled=_REGROWTH),))
    stump = replace(stump, descriptors=(f"stump {latest + 1}",))
    scar = _scar(hydra)
    dies = (Special("death"),)
    detail = f"{plural(left, 'head')} of {head_hp} hp"
    yield _option("Lose a head", (*wound, stump), detail, possible=left > 0)
    seared: Steps = (*wound, scar, *dies * (left == 1 and not stumps))
    yield _option("Lose a head, seared", seared, detail, possible=left > 0)
    searing: Steps = (RemoveEffect((f"stump {latest}",)), scar, *dies * (not left and stumps == 1))
    yield _option("Have a stump seared", searing, f"{stumps} open", possible=stumps > 0)


def _scar(hydra: Character) -> ApplyEffect:
    """Each seared stump is numbered, since an effect replaces another of the same name."""
    taken = {each.name for each in hydra.effects}
    numbered = (f"{SEARED} {number}" for number in range(1, len(taken) + 2))
    return ApplyEffect(EffectTemplate(name=next(each for each in numbered if each not in taken)))


def _option(name: str, steps: Steps, detail: str, *, possible: bool) -> Option:
    action = Action(name, steps, kind=ActionKind.MENTAL, reach=Reach.SELF)
    return of_an_action(action, Group.POWER, detail)._replace(spent=not possible)
