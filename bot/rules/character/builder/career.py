"""One class from level 1 on, with the scores at each level. They decide its skill points and feats."""

from typing import NamedTuple

from bot.model.skills import SKILLS, WITH_SPECIALITIES, Skill
from bot.model.stats import ABILITIES, Stat
from bot.parse import skills
from bot.rules.character import offers, progression
from bot.srd import proposals

_ELITE_ARRAY = (15, 14, 13, 12, 10, 8)
_FIRST_LEVEL_TIMES = 4


class Career(NamedTuple):
    class_name: str
    race: str
    scores: tuple[dict[Stat, int], ...]  # For each level.

    @property
    def level(self) -> int:
        return len(self.scores)

    @property
    def likes(self) -> proposals.OfAClass:
        return proposals.listed().classes[self.class_name]


def elite(class_name: str, level: int, race: str) -> Career:
    order, racial = proposals.listed().classes[class_name].scores, proposals.listed().races[race].scores
    first = {each: _ELITE_ARRAY[order.index(each)] + racial.get(each, 0) for each in ABILITIES}
    later = (
        first | {order[0]: first[order[0]] + reached // progression.SCORE_EVERY} for reached in range(1, level + 1)
    )
    return Career(class_name, race, tuple(later))


def skill_points(career: Career) -> int:
    each = [progression.points_a_level(career.class_name, career.race, at[Stat.INT]) for at in career.scores]
    return _FIRST_LEVEL_TIMES * each[0] + sum(each[1:])


def halves_a_point(career: Career, skill: Skill) -> int:
    return 2 if offers.is_class_skill(career.class_name, skill) else 1


def ranks(career: Career) -> dict[Skill, int]:
    """Half ranks by skill. Each skill in turn is filled to its maximum, class skills first."""
    liked = map(skills.skill, (*career.likes.skills, *proposals.listed().anyone.skills))
    wanted = dict.fromkeys((*liked, *(Skill(each) for each in SKILLS if each not in WITH_SPECIALITIES)))
    found, left = {}, skill_points(career)
    for skill in sorted(wanted, key=lambda each: -halves_a_point(career, each)):
        if spent := min(left, offers.most_ranks(career.level)):
            found[skill], left = spent * halves_a_point(career, skill), left - spent
    return found
