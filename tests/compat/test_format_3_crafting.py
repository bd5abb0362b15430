"""Jobs and items as formats 1 and 2 stored them."""

from bot.formats import format_3_crafting


def upgraded(**character):
    format_3_crafting.table({"characters": [character]})
    return character


def job(item, *materials, **plan):
    stages = [{"dc": 15, "days": 3, "materials": each} for each in materials]
    return {"id": 2, "bonus": 1, "plan": {"item": item, "trade": "weaponsmithing", "stages": stages, **plan}}


def test_work_from_format_1_is_priced_and_stacked_with_its_like():
    names = ("Composite longbow (+3 Str), masterwork", "Dagger", "Old boot")
    items = [*({"item": name} for name in names), {"item": "Dagger", "count": 2, "price": 200}]
    assert [(each["count"], each.get("price")) for each in upgraded(items=items)["items"]] == [
        (1, 70_000),
        (3, 200),
        (1, None),
    ]


def test_batches_become_pieces_of_the_same_worth():
    items = [{"item": "Arrows (20)", "count": 2}, {"item": "+1 shuriken (5)", "price": 23_100}]
    odd = {"item": "Arrows (20)", "count": 1, "price": 101}
    assert upgraded(items=[*items, odd])["items"] == [
        {"item": "Arrows", "count": 40, "price": 5},
        {"item": "+1 shuriken", "count": 5, "price": 4_620},
        odd,
    ]
    held = job("+1 arrows (20)", 1, magic={"made_from": {"item": "Arrows (20), masterwork", "price": 12_100}})
    [held] = upgraded(jobs=[held])["jobs"]
    assert held["plan"]["magic"]["made_from"] == {"item": "Arrows, masterwork", "count": 20, "price": 605}


def test_a_job_takes_its_trades_bonus_and_says_what_format_1_left_unsaid():
    jobs = [job("Longsword, masterwork", 500, 10_000, price=31_500), job("Club", 0)]
    jobs.append(job("Pot", 0, trade="pottery", notes=["No price was given, so materials are not counted."]))
    sword, club, pot = upgraded(jobs=jobs, craft_bonuses=[["weaponsmithing", 9]])["jobs"]
    assert (sword["bonus"], pot["bonus"]) == (9, 1)
    assert sword["plan"]["component_price"] == 30_000
    assert pot["plan"]["unpriced"] and "unpriced" not in club["plan"]


def test_a_trade_under_another_name_keeps_its_bonus_and_its_jobs():
    bonuses = [["bowyer", 4], ["weaponsmith", 7], ["weaponsmithing", 9], ["pottery", 2]]
    now = upgraded(jobs=[job("Flute bow", 0, trade="bowyer")], craft_bonuses=bonuses)
    assert now["craft_bonuses"] == [["bowmaking", 4], ["weaponsmith", 7], ["weaponsmithing", 9], ["pottery", 2]]
    assert (now["jobs"][0]["plan"]["trade"], now["jobs"][0]["bonus"]) == ("bowmaking", 4)
