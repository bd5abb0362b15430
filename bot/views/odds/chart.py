"""The chart of death against damage."""

import textwrap
from collections.abc import Sequence
from io import BytesIO

from bot.analysis.odds.outcomes import Curves
from bot.model.character import Character
from bot.model.health import InjuryState
from bot.model.settings import Settings, System
from bot.model.stats import Stat
from bot.rules.damage import defenses, protections
from bot.rules.injury import hit_points, systems
from bot.views.odds.odds import STAMINA_USE
from bot.views.reply import Reply, card
from bot.views.text import plain, whole

_CHART_FILE = "odds.png"
_TITLE_WIDTH = 32
# Okabe and Ito's colours stay apart for colour-blind readers, and the dashes do in grey.
_LINES = (
    ("#D55E00", "-"), ("#E69F00", "--"), ("#CC79A7", "-."), ("#000000", ":"), ("#0072B2", "-"), ("#009E73", "--")
)  # fmt: skip


def chart(settings: Settings, character: Character, curves: Curves, *, private: bool) -> Reply:
    start = starting_point(settings, character)
    lines = [
        "The chance that one hit of an ordinary weapon kills them if nobody helps, "
        f"from how they stand now: **{', '.join(start)}**. The thick line is this table's rule.",
        *_assumptions(character, curves),
    ]
    embed = card(f"📈 How deadly for {plain(character.name)}?", " ".join(lines))
    picture = (_CHART_FILE, drawn(start, *curves))
    return Reply([embed.set_image(url=f"attachment://{_CHART_FILE}")], private=private, file=picture)


def starting_point(settings: Settings, character: Character) -> list[str]:
    """Each of their figures that moves a line."""
    system, health = systems.system_for(settings), character.health
    figures = [f"Fort {system.stat(character, Stat.FORT).value:+}"]
    if character.max_hp:
        figures.append(f"{hit_points.maximum(character)} hp")
    reduction = defenses.best_reduction(settings, character)
    others = {
        f"{health.damage} damage taken": health.damage,
        f"{health.temporary} temporary hp": health.temporary,
        f"{health.nonlethal} {'of it ' * (settings.system is System.TRAUMA)}nonlethal": health.nonlethal,
        f"DR {reduction}": reduction,
        f"{health.stamina_spent} Stamina spent": health.stamina_spent,
        str(system.condition(character)): system.condition(character) is not InjuryState.HEALTHY,
    }
    return figures + [figure for figure, counts in others.items() if counts]


def _assumptions(character: Character, curves: Curves) -> list[str]:
    health, stamina = character.health, any("Stamina" in name for name in curves.deaths)
    assumptions = {
        "A line marked * starts **from unhurt**, as that rule has no such state as theirs.": any(
            "unhurt" in name for name in curves.deaths
        ),
        "Trauma counts nonlethal damage in the total, and hit points count it apart.": health.nonlethal,
        "They are taken not to be flat-footed.": stamina,
        STAMINA_USE[character.stamina_use]: stamina,
        "Saves that they already face are made first.": health.due or health.owed,
        "Fast healing and regeneration are not counted.": protections.mends(character),
    }
    return [note for note, holds in assumptions.items() if holds]


def drawn(title: Sequence[str], amounts: Sequence[int], curves: dict[str, list[float]]) -> bytes:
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
    lines = textwrap.wrap(", ".join(map(whole, title)), _TITLE_WIDTH)
    axes.set_title("\n".join(lines), fontsize=15, weight="bold")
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
