"""The chart of death against damage."""

from collections.abc import Sequence
from io import BytesIO

from bot.model.character import Character
from bot.model.settings import Settings
from bot.model.stats import Stat
from bot.rules import modifiers
from bot.rules.injury import systems
from bot.rules.odds.blows import Curves
from bot.views.reply import Reply, card
from bot.views.text import plain

_CHART_FILE = "odds.png"
# Okabe and Ito's colours stay apart for colour-blind readers, and the dashes do in grey.
_LINES = (
    ("#D55E00", "-"), ("#E69F00", "--"), ("#CC79A7", "-."), ("#000000", ":"), ("#0072B2", "-"), ("#009E73", "--")
)  # fmt: skip


def chart(settings: Settings, character: Character, curves: Curves, *, private: bool) -> Reply:
    text = "The chance that one hit of an ordinary weapon kills them as they stand now, if nobody helps. "
    text += "The thick line is this table's rule."
    if any("unhurt" in name for name in curves.deaths):
        text += " A line marked * starts **from unhurt**, as that rule has no such state as theirs."
    if any("Stamina" in name for name in curves.deaths):
        text += " They are taken not to be flat-footed."
    picture = drawn(character, modifiers.total(systems.system_for(settings), character, Stat.FORT).value, *curves)
    embed = card(f"📈 How deadly for {plain(character.name)}?", text).set_image(url=f"attachment://{_CHART_FILE}")
    return Reply([embed], private=private, file=(_CHART_FILE, picture))


def drawn(character: Character, fort: int, amounts: Sequence[int], curves: dict[str, list[float]]) -> bytes:
    """The first curve is drawn thick. The picture is square with large type, for a phone."""
    from matplotlib.figure import Figure  # Slow to load and large, so only on first use.

    figure = Figure(figsize=(5, 5.4), dpi=160, layout="constrained")
    axes = figure.subplots()
    styles = dict(zip(sorted(curves), _LINES, strict=False))
    for index, (name, chances) in enumerate(curves.items()):
        colour, dashes = styles[name]
        percents = [100 * chance for chance in chances]
        axes.plot(
            amounts,
            percents,
            color=colour,
            linestyle=dashes,
            linewidth=2 if index else 4,
            label=name.replace(" (from unhurt)", " *"),
        )
    # The name stays on the card: the chart's font has no glyphs for most scripts.
    gauge = f", {character.max_hp} hp" if character.max_hp else ""
    hurt = f", {character.health.damage} damage taken" if character.health.damage else ""
    axes.set_title(f"Fort {fort:+}{gauge}{hurt}", fontsize=15, weight="bold")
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
