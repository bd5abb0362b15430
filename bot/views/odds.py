"""The odds of a blow, and the chart of death against damage."""

from collections.abc import Sequence
from io import BytesIO

from bot.core import dice
from bot.model.character import Character, StaminaUse
from bot.model.health import Condition
from bot.rules.odds.walk import Attack, Chances, Odds
from bot.views import status
from bot.views.reply import Reply, card
from bot.views.text import clipped, percent, plain

_CHART_FILE = "odds.png"
_TOO_HEAVY = "Too many outcomes to work out. Use fewer hits or dice."
# Okabe and Ito's colours stay apart for colour-blind readers, and the dashes do in grey.
_LINES = (
    ("#D55E00", "-"), ("#E69F00", "--"), ("#CC79A7", "-."), ("#000000", ":"), ("#0072B2", "-"), ("#009E73", "--")
)  # fmt: skip


def blow(character: Character, attack: Attack, results: Sequence[Odds], *, private: bool) -> Reply:
    here, *others = results
    amount = clipped("; ".join(dice.written(hit) for hit in attack.hits), 200)
    nonlethal = " nonlethal" * attack.nonlethal
    embed = card(f"🎯 Odds: {plain(character.name)}", f"Hit for `{amount}`{nonlethal}, under **{here.variant.name}**.")
    embed.add_field(name="Right away", value="\n".join(_ends(here.at_once)))
    embed.add_field(name="In the end, unaided", value="\n".join(_ends(here.unaided)))
    for odds in others:
        later = f"\nUnaided: {_in_a_line(odds.unaided)}" if Condition.DYING in odds.at_once else ""
        name = odds.variant.name + " (from unhurt)" * odds.variant.starts_unhurt
        embed.add_field(name=name, value=_in_a_line(odds.at_once) + later or _TOO_HEAVY, inline=False)
    notes = []
    if character.stamina_use is StaminaUse.ASK and any("Stamina" in odds.variant.name for odds in results):
        notes.append("Stamina is taken to be spent as soon as it can be.")
    if character.max_hp is None:
        notes.append("Set max_hp to compare the hit point systems too.")
    return Reply([embed.set_footer(text=" ".join(notes) or None)], private=private)


def chart(character: Character, picture: bytes, *, private: bool) -> Reply:
    text = "The chance that one hit kills them as they stand now, if nobody helps. The thick line is this table's rule."
    embed = card(f"📈 How deadly for {plain(character.name)}?", text).set_image(url=f"attachment://{_CHART_FILE}")
    return Reply([embed], private=private, file=(_CHART_FILE, picture))


def drawn(character: Character, amounts: Sequence[int], curves: dict[str, list[float]]) -> bytes:
    """The first curve is drawn thick. The picture is square with large type, for a phone."""
    from matplotlib.figure import Figure  # Slow to load and large, so only on first use.

    figure = Figure(figsize=(5, 5.4), dpi=160, layout="constrained")
    axes = figure.subplots()
    styles = dict(zip(sorted(curves), _LINES, strict=False))
    for index, (name, chances) in enumerate(curves.items()):
        colour, dashes = styles[name]
        percents = [100 * chance for chance in chances]
        axes.plot(amounts, percents, color=colour, linestyle=dashes, linewidth=2 if index else 4, label=name)
    # The name stays on the card: the chart's font has no glyphs for most scripts.
    gauge = f", {character.max_hp} hp" if character.max_hp else ""
    hurt = f", {character.health.damage} damage taken" if character.health.damage else ""
    axes.set_title(f"Fort {character.fort:+}{gauge}{hurt}", fontsize=15, weight="bold")
    axes.set_xlabel("Damage in one hit", fontsize=14)
    axes.set_ylabel("Chance of death", fontsize=14)
    axes.set_xlim(0, amounts[-1])
    axes.set_ylim(-2, 102)
    axes.yaxis.set_major_formatter("{x:.0f}%")
    axes.tick_params(labelsize=13)
    axes.grid(alpha=0.3)
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="outside lower center", ncols=2, fontsize=12, frameon=False, columnspacing=1)
    picture = BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()


def _ends(chances: Chances) -> list[str]:
    return [f"{status.ICONS[end]} {_chance(chances, end)}" for end in chances]


def _in_a_line(chances: Chances) -> str:
    return " · ".join(_chance(chances, end) for end in chances)


def _chance(chances: Chances, end: Condition) -> str:
    return f"{end} **{percent(chances[end], certain=len(chances) == 1)}**"
