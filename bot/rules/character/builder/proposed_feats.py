"""The feats of a career, each taken at a level at which its prerequisites were met."""

from collections.abc import Iterator, Mapping, Sequence

from bot.model.character import Feat, Levels
from bot.rules.character import offers, progression
from bot.rules.character.builder.career import Career
from bot.rules.stats import classes, feats
from bot.srd import proposals

_OF_A_MONK = ("Stunning Fist", "Deflect Arrows", "Improved Trip")  # They need no prerequisites.
_A_ROGUES_EXTRA = (13, 16, 19)  # In place of a special ability.


def openings(career: Career) -> Iterator[tuple[int, bool]]:
    """The level of each feat that they get, and whether it is from the class's bonus list."""
    so_far = 0
    for level in range(1, career.level + 1):
        bonus = progression.bonus_feats(_levels(career, level))
        yield from [(level, True)] * (bonus - so_far)
        so_far = bonus
        general = 1 + (career.race == "human") if level == 1 else level % progression.FEAT_EVERY == 0
        yield from [(level, False)] * (general + (career.class_name == "rogue" and level in _A_ROGUES_EXTRA))


def of(career: Career, weapons: Mapping[str, str]) -> list[Feat]:
    """`weapons` has their melee and their ranged one, if they own such."""
    liked = (*career.likes.feats, *proposals.listed().anyone.feats)
    wanted = [
        _feat(each.format_map(weapons)) for each in liked if "{" not in each or any(f"{{{w}}}" in each for w in weapons)
    ]
    taken: list[Feat] = []
    for level, bonus in openings(career):
        if bonus and career.class_name == "monk":
            taken.append(next(Feat(each) for each in _OF_A_MONK if Feat(each) not in taken))
            continue
        sorts = offers.bonus_feat_kinds(career.class_name)
        allowed = (each for each in wanted if not bonus or feats.listed()[each.name]["kind"] in sorts)
        taken += [each for each in allowed if each not in taken and _qualifies(career, level, taken, each)][:1]
    return taken


def _feat(written: str) -> Feat:
    name, _, choice = written.removesuffix(")").partition(" (")
    return Feat(name, choice)


def _qualifies(career: Career, level: int, taken: Sequence[Feat], feat: Feat) -> bool:
    """As `offers` judges a character, but for a level on the way, at which there is no sheet yet."""
    row = classes.listed()[career.class_name]
    reached = {"level": level, career.class_name: level, "attack": level * int(row["attack_quarters"]) // 4}
    reached |= {"caster": level * bool(row["casts"])} | {str(key): n for key, n in career.scores[level - 1].items()}

    def is_met(need: str) -> bool:
        if need in feats.listed():
            return any(each.name == need and feat.choice in ("", each.choice) for each in taken)
        if need == "turning":
            return any(each.name == "Turn undead" for each in classes.gained(_levels(career, level)))
        what, least = need.lower().split()
        return reached.get(what, 0) >= int(least)

    return all(map(is_met, offers.needs_of(feat.name)))


def _levels(career: Career, level: int) -> Levels:
    return Levels(classes=((career.class_name, level),))
