"""Rolls, with as many of their faces as fit."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.core import dice
from bot.core.dice import Pool, Roll
from bot.model.character import Character
from bot.model.die import Die, Way
from bot.model.stats import Bonus
from bot.views.reply import Reply, card
from bot.views.text import clipped, plain, whole

_ROOM = 3_600


class Throw(NamedTuple):
    """One roll of a /roll."""

    roll: Roll
    comment: str
    wounds: int

    @property
    def total(self) -> int:
        return self.roll.total + self.wounds


def rolled(expression: str, pools: Sequence[Pool], total: int, room: int, penalty: int = 0) -> str:
    """The total always survives; the faces and then the expression give way."""
    faces = " ".join(f"({', '.join([*map(str, p.kept), *(f'~~{face}~~' for face in p.dropped)])})" for p in pools)
    if len(faces) > room // 2:
        faces = faces[: room // 2].rpartition(" ")[0] + " …)"
    less = f" − {-penalty}" if penalty else ""
    code = clipped(expression.replace("`", ""), room // 2)  # A restored log can hold any text.
    return " ".join(filter(None, (f"🎲 `{code}`", faces))) + f"{less} " + whole(f"= **{total}**")


def check_sum(die: Die) -> str:
    """11 + 6 = 17, with a penalty kept apart so that it can be seen."""
    face = {Way.ROLLED: f"🎲 {die.face}", Way.ENTERED: f"✍️ {die.face} (entered)", Way.TAKEN: f"takes {die.face}"}[
        die.way
    ]
    parts = [die.bonus, die.penalty] if die.penalty else [die.bonus]
    return f"{face} {' '.join(map(_signed, parts))} = **{die.total}**"


def _signed(part: int) -> str:
    return f"− {-part}" if part < 0 else f"+ {part}"


def itemized(parts: Sequence[Bonus]) -> str:
    return ", ".join(f"{plain(share.source)} {share.amount:+}" for share in parts)


def roll_card(throws: Sequence[Throw], roller: Character | None, *, private: bool) -> Reply:
    room = min(1_000, _ROOM // len(throws) * 2 // 3 - 30)
    result = clipped(", ".join(str(each.total) for each in throws), 120)
    title = f"{plain(roller.name)} rolls {result}" if roller else f"Rolled {result}"
    embed = card(title, "\n".join(_line(each, room) for each in throws))
    if wounds := min(each.wounds for each in throws):
        embed.set_footer(text=f"Their wounds take {-wounds} off every d20 roll.")
    return Reply([embed], private=private)


def _line(throw: Throw, room: int) -> str:
    roll = throw.roll
    line = rolled(dice.written(roll.expression), roll.pools, throw.total, room, throw.wounds)
    if dice.is_d20_roll(roll.expression):
        pools = zip(dice.dice_in(roll.expression), roll.pools, strict=True)
        natural = [pool.kept for thrown, pool in pools if thrown.sides == 20]
        line += f" · natural {natural[0][0]}" if natural in ([(1,)], [(20,)]) else ""
    return line + (f" · {clipped(plain(throw.comment), room // 2)}" if throw.comment else "")
