"""The chart of a fight's chances."""

from io import BytesIO

from bot.analysis.simulation.forecast import Outlook

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#009E73", "#E69F00", "#D55E00")
_BAR = 0.45
_GROUPS = ("The party wins", "One or more of them die", "They all fall")


def drawn(outlook: Outlook) -> bytes:
    """Each bar has its interval. No names: the chart's font has no glyphs for most scripts."""
    from matplotlib.figure import Figure  # Slow to load and large, so only on first use.

    figure = Figure(figsize=(5, 3), dpi=160)
    axes = figure.add_axes((0.05, 0.12, 0.92, 0.86))
    chances = (outlook.wins, outlook.anyone_dies, outlook.all_fall)
    places = [group + 0.05 + _BAR / 2 for group in range(len(chances))]
    errors = [[each.value - each.low for each in chances], [each.high - each.value for each in chances]]
    axes.barh(places, [each.value for each in chances], _BAR, xerr=errors, color=_COLOURS, capsize=3)
    for place, each in zip(places, chances, strict=True):
        axes.text(each.high + 0.02, place, f"{each.shown}%", va="center", fontsize=14)
    for group, title in enumerate(_GROUPS):
        axes.text(0.01, group - 0.04, title, fontsize=15, weight="bold")
    axes.set_xlim(0, 1.18)
    axes.set_ylim(len(_GROUPS) - 0.35, -0.35)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25%", "50%", "75%", "100%"], fontsize=13)
    axes.set_yticks([])
    axes.spines[["top", "right"]].set_visible(False)
    picture = BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()
