"""Rolls, with as many of their faces as fit."""

from collections.abc import Sequence

from bot.core import dice
from bot.core.dice import Pool, Roll
from bot.model.character import Character
from bot.model.die import Die, Way
from bot.model.stats import Share
from bot.views.reply import Reply, card
from bot.views.text import clipped, plain, whole

_ROOM = 3_600


def rolled(expression: str, pools: Sequence[Pool], total: int, room: int, penalty: int = 0) -> str:
    """The total always survives; the faces and then the expression give way."""
    faces = " ".join(f"({', '.join([*map(str, p.kept), *(f'~~{face}~~' for face in p.dropped)])})" for p in pools)
    if len(faces) > room // 2:
        faces = faces[: room // 2].rpartition(" ")[0] + " …)"
    less = f" − {-penalty}" if penalty else ""
    return (
        " ".join(filter(None, (f"🎲 `{clipped(expression, room // 2)}`", faces))) + f"{less} " + whole(f"= **{total}**")
    )


def check_sum(die: Die) -> str:
    """11 + 6 = 17, with a penalty kept apart so that it can be seen."""
    face = {Way.ROLLED: f"🎲 {die.face}", Way.ENTERED: f"✍️ {die.face} (entered)", Way.TAKEN: "takes 10"}[die.way]
    parts = [die.bonus, die.penalty] if die.penalty else [die.bonus]
    return f"{face} {' '.join(map(signed, parts))} = **{die.total}**"


def signed(part: int) -> str:
    return f"− {-part}" if part < 0 else f"+ {part}"


def shares(parts: Sequence[Share]) -> str:
    return ", ".join(f"{plain(share.source)} {share.amount:+}" for share in parts)


def roll_card(rolls: Sequence[tuple[Roll, str]], roller: Character | None, penalty: int, *, secret: bool) -> Reply:
    room, lines = min(1_000, _ROOM // len(rolls) * 2 // 3 - 30), []
    totals = [roll.total + penalty * dice.is_d20_roll(roll.expression) for roll, _ in rolls]
    for (roll, comment), total in zip(rolls, totals, strict=True):
        line = rolled(dice.written(roll.expression), roll.pools, total, room, total - roll.total)
        if dice.is_d20_roll(roll.expression):
            pools = zip(dice.dice_in(roll.expression), roll.pools, strict=True)
            natural = [pool.kept for thrown, pool in pools if thrown.sides == 20]
            line += f" · natural {natural[0][0]}" if natural in ([(1,)], [(20,)]) else ""
        lines.append(line + (f" · {clipped(plain(comment), room // 2)}" if comment else ""))
    result = clipped(", ".join(map(str, totals)), 120)
    embed = card(f"{plain(roller.name)} rolls {result}" if roller else f"Rolled {result}", "\n".join(lines))
    if totals != [roll.total for roll, _ in rolls]:
        embed.set_footer(text=f"Their wounds take {-penalty} off every d20 roll.")
    return Reply([embed], private=secret)
