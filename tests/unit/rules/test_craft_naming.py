import pytest

from bot.core.refusal import Refusal
from bot.model.job import Job, Plan, Stage
from bot.rules.crafting import job_names
from tests.support.tables import hero


def job(id, item, **order):
    return Job(id=id, plan=Plan(item=item, trade="general", stages=(Stage(10, 1, 1),), **order), bonus=0)


ANA = hero(
    jobs=(
        job(7, "Torch", per_day=10, quantity=3),
        job(3, "Composite longbow (+3 Str), masterwork"),
        job(8, "Torch", quantity=3),
        job(9, "Arrows (20)"),
        job(10, "Leather armor"),
    )
)
BO = hero(2, "Bo", jobs=(job(11, "Leather armor"),))
JOBS = [(each, held) for each in (ANA, BO) for held in each.jobs]


@pytest.mark.parametrize(
    ("typed", "number"),
    [
        *((typed, 7) for typed in ("Torch ×30", "torch x30", "torch x 30", "Torch\u00a0×30", "“Torch ×30”")),
        *((typed, 7) for typed in ("7", "#7", "job 7", "#7 Torch ×30 · Ana", "1st: Torch ×30 (job 7)", "1st torch")),
        *((typed, 3) for typed in ("longbow", "masterwork longbow", "comp", "2nd", "3")),
        ("torch x3", 8),
        ("3rd", 8),
        ("arrows", 9),
        ("leather armour · Bo", 11),
    ],
)
def test_a_job_is_found_as_it_is_shown(typed, number):
    assert job_names.find(typed, JOBS)[1].id == number


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("torch", "#7 Torch ×30 .Ana. or #8 Torch ×3"),
        ("1st", "#7 .* or #11"),
        ("20", "No job of yours has the number"),
        ("1", "written like 2nd"),
        ("longbwo", "Did you mean Composite longbow"),
        ("9th", "no job of yours"),
        ("·", "no job of yours"),
    ],
)
def test_a_doubtful_name_is_never_guessed(typed, said):
    with pytest.raises(Refusal, match=said):
        job_names.find(typed, JOBS)
