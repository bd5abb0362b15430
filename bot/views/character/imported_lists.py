"""What an import's card says of skills, feats, gear and spells, and of those that are only names."""

from collections import Counter
from collections.abc import Iterable, Iterator

from bot.core import names
from bot.model.character import Character
from bot.parse.class_options import DOMAINS
from bot.rules.character import merging
from bot.rules.character.importing import Arrival
from bot.rules.stats import classes, feats, races, skills, totals, weapon_lines
from bot.views.text import clipped, dotted, plain, whole

_NAMED = 4


def _lists(character: Character) -> dict[str, list[str]]:
    best = sorted((-totals.of_skill(character, each), each.name) for each in skills.on_the_sheet(character))
    prepared = Counter(each.spell for each in character.magic.prepared)
    return {
        "Skills": [f"{name} {-total:+}" for total, name in best],
        "Feats": [each.written for each in character.feats],
        "In use": [each.item for each in character.items if each.equipped],
        "Carried": [each.label for each in character.items if not each.equipped],
        "Spells known": [name for _, name in character.magic.known],
        "Prepared": [name + f" ×{count}" * (count > 1) for name, count in prepared.items()],
    }


def _some(listed: Iterable[str]) -> str:
    return names.listed((clipped(each, 40) for each in listed), most=_NAMED)


def counts(newcomer: Character) -> Iterator[str]:
    """The card's buttons have the lists themselves."""
    if sizes := [f"{whole(f'{title}: ')}**{len(listed)}**" for title, listed in _lists(newcomer).items() if listed]:
        yield dotted(sizes)


def changes(arrival: Arrival) -> Iterator[str]:
    before = _lists(arrival.before) if arrival.before else {}
    for (title, was), now in zip(before.items(), _lists(arrival.after).values(), strict=False):
        gained, lost = [each for each in now if each not in was], [each for each in was if each not in now]
        if gained:
            yield plain(f"{title}, now: {_some(gained)}")
        if lost and title != "Skills":
            yield plain(f"{title}, no longer: {_some(lost)}")


def notes(arrival: Arrival) -> Iterator[str]:
    record, after = arrival.record, arrival.after
    if arrival.on_top:
        yield f"Counted on top of the file's figures: {_some(arrival.on_top)}."
    unpriced = (each for each in record.items if each.price is None)
    groups = {
        "Race": [record.race] if record.race and not races.of(record.race) else [],
        "Classes": [name for name, _ in after.levels.classes if not classes.figures_of(after.levels, name)],
        "Domains": [each for each in after.levels.options_of("cleric") if each not in DOMAINS],
        "Feats": [each.written for each in record.feats if each.name not in feats.listed()],
        "Gear": [each.item for each in unpriced if not (merging.slot_of(each) or weapon_lines.is_a_weapon(each.item))],
    }
    if any(groups.values()):
        yield "Not found in the SRD, so kept as plain names:"
    yield from (f"• {title}: {_some(listed)}" for title, listed in groups.items() if listed)
