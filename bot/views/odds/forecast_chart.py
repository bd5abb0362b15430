"""The chart of a fight's chances."""

from io import BytesIO

from bot.analysis.simulation.forecast import Forecast

# Okabe and Ito's colours, which stay apart for colour-blind readers.
_COLOURS = ("#D55E00", "#56B4E9", "#009E73", "#CC79A7", "#E69F00")
_GROUP_HEIGHT = 0.72
_GROUPS = ("The party wins", "One or more of them die", "They all fall")


def drawn(found: Forecast) -> bytes:
    """A bar for each system, with its interval. No names: the chart's font has no glyphs for most scripts."""
    from matplotlib.figure import Figure  # Slow to load and large, so only on first use.

    figure = Figure(figsize=(5, 5), dpi=160)
    axes = figure.add_axes((0.05, 0.16, 0.92, 0.82))
    height = _GROUP_HEIGHT / len(found.outlooks)
    for index, outlook in enumerate(found.outlooks):
        chances = (outlook.wins, outlook.anyone_dies, outlook.all_fall)
        places = [group + (index + 0.5) * height for group in range(len(chances))]
        axes.barh(
            places,
            [each.value for each in chances],
            height * 0.88,
            xerr=[[each.value - each.low for each in chances], [each.high - each.value for each in chances]],
            color=_COLOURS[index],
            capsize=3,
            label=outlook.settings.system.capitalize(),
        )
        for place, each in zip(places, chances, strict=True):
            axes.text(each.high + 0.02, place, f"{each.shown}%", va="center", fontsize=14)
    for group, title in enumerate(_GROUPS):
        axes.text(0.01, group - 0.04, title, fontsize=15, weight="bold")
    axes.set_xlim(0, 1.18)
    axes.set_ylim(len(_GROUPS) - 0.2, -0.25)
    axes.set_xticks([0, 0.25, 0.5, 0.75, 1], ["0", "25%", "50%", "75%", "100%"], fontsize=13)
    axes.set_yticks([])
    axes.spines[["top", "right"]].set_visible(False)
    figure.legend(loc="lower center", ncols=3, fontsize=14, frameon=False, columnspacing=1, handlelength=1)
    picture = BytesIO()
    figure.savefig(picture, format="png", metadata={"Software": None})
    return picture.getvalue()
