import dataclasses

from bot.analysis.simulation.forecast import begun
from bot.app.seeded_dice import SeededDice
from bot.core import limits
from bot.core.value import replace
from bot.model.health import Health, InjuryState
from bot.model.settings import System
from bot.model.stats import ArmorClass
from bot.parse.attacks import weapons
from bot.views.odds.forecast import forecast
from tests.support.tables import hero, playing


def test_systems_that_need_max_hp_are_left_out_and_a_shortfall_is_told():
    sheet = {"ac": ArmorClass(10), "weapons": weapons("Axe +9 (1d12+6)")}
    table = playing(hero(max_hp=None, **sheet), hero(2, "Orc", npc=True, **sheet), system=System.TRAUMA).table
    found = begun(table, SeededDice(1), 20)
    assert not forecast(found).buttons
    found = dataclasses.replace(found, runs_asked=900)
    assert "so far" in forecast(found).embeds[0].description
    [embed] = forecast(found, cut_short=True).embeds
    fields = {field.name: field.value for field in embed.fields}
    assert "Standard" not in fields and fields["Left out"] == "Fortitude and Standard, for want of max_hp: Ana"
    assert "as 900 would take too long" in embed.description


def test_the_card_fits_at_the_largest_table():
    def member(n):
        [ray] = weapons("Ray +30 ranged touch (90)")
        name = f"{n}".rjust(limits.NAME_LENGTH, "*" if n % 3 else "🐉")
        sheet = {"ac": None if n > 120 else ArmorClass(10), "weapons": () if n > 40 else (replace(ray, name=name),)}
        health = Health(condition=InjuryState.STABLE, damage=31) if 2 < n < 39 else Health()
        return hero(n, name, npc=n % 2 == 0 and n <= 40, health=health, **sheet)

    play = playing(*map(member, range(1, limits.CHARACTERS + 1)))
    [embed] = forecast(begun(play.table, SeededDice(1), 20)).embeds

    def size(text):
        return len(text.encode("utf-16-le")) // 2

    texts = [embed.title, embed.description, embed.footer.text, *(f.name + f.value for f in embed.fields)]
    assert {"Left out", "Stand-ins"} <= {field.name for field in embed.fields}
    assert sum(map(size, texts)) <= 6_000 and size(embed.footer.text) <= 2_048
    assert all(size(field.value) <= 1_024 for field in embed.fields)
