"""Whatever is typed, each parser gives a result or a refusal."""

import json
from contextlib import suppress
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.core import dice, limits
from bot.core.refusal import Refusal
from bot.importers import statblock
from bot.model.table import Table
from bot.parse import dice as language
from bot.parse import money, targets
from bot.parse.levels import levels
from bot.rules.combat import turns
from bot.rules.crafting import downtime
from bot.rules.injury import saves
from bot.rules.play import Play
from bot.rules.stats import totals
from bot.store import archive
from bot.views import outcome
from bot.views.character import party
from bot.views.combat import fight
from bot.views.crafting import craft
from bot.views.table import history
from bot.views.visibility import Scene
from tests.support.exports import restored
from tests.support.harness import LoadedDice
from tests.support.statblocks import BLOCKS
from tests.support.tables import hero

EXPORT = json.loads((Path(__file__).parents[1] / "samples" / "export-v1.json").read_bytes())
AWKWARD = ["", " ", "\n", "\0", "–", "²", "٣", "½", "İ", "ſ", "K", "\u200b", "9" * 30, "0", "1", "20", "1000", ",", "."]
thorough = settings(max_examples=70)


def text_of(words):
    return st.lists(st.sampled_from(words.split() * 3 + AWKWARD) | st.text(max_size=2), max_size=14).map("".join)


@thorough
@given(text_of("d D 1d6 d20 2 6 + - x * / ( ) ; # k kh dl % fire half"))
def test_dice(text):
    with suppress(Refusal):
        for request in language.rolls(text):
            assert abs(dice.roll(request.expression, LoadedDice(seed=1)).total) <= 10**10
    with suppress(Refusal):
        for expression in language.amounts(text):
            assert dice.Hit(tuple(dice.highest(expression).items())).total <= limits.DAMAGE


@st.composite
def sums(draw, depth=2):
    """An expression, and the same in Python with every die at its highest."""
    texts, codes = [], []
    for index in range(draw(st.integers(1, 3))):
        a, b = draw(st.integers(1, 9)), draw(st.integers(1, 9))
        forms = [(f"{a}", f"{a}"), (f"{a}d{b}", f"({a}*{b})"), (f"D{b}", f"{b}")]
        if depth:
            text, code = draw(sums(depth - 1))
            forms += [(f"(({text})x{a})", f"(({code})*{a})"), (f"(({text}) / {a})", f"(({code})//{a})")]
        text, code = draw(st.sampled_from(forms))
        typed, sign = draw(st.sampled_from([("+", "+"), (" + ", "+"), (" -", "-"), ("−", "-"), ("+ -", "-")]))
        texts.append(typed * bool(index) + text)
        codes.append(sign * bool(index) + code)
    return "".join(texts), "".join(codes)


class Highest:
    def roll(self, sides):
        return sides


@given(sums())
def test_dice_agree_with_pythons_arithmetic(pair):
    text, code = pair
    [request] = language.rolls(text)
    assert dice.roll(request.expression, Highest()).total == eval(code)


@thorough
@given(text_of("fighter Rog wiz 5 2 d10 d7 / + th level and"))
def test_levels(text):
    with suppress(Refusal):
        read = levels(text)
        assert 1 <= read.level <= limits.LEVEL and read.stamina_ranks <= 5 * read.level


@thorough
@given(text_of("1 5 500 ,500 .5 gp sp PP + - and gold"))
def test_money(text):
    with suppress(Refusal):
        assert 0 <= (money.purse(text, 500) or 0) <= limits.COPPER


@thorough
@given(text_of("Goblin gob 1 2 - to party , Ana ( * \\"))
def test_targets(text):
    table = Table(
        characters=tuple(hero(id=n, name=name, fort=0) for n, name in enumerate(["Ana", "Goblin 1", "Goblin 2"]))
    )
    with suppress(Refusal):
        found = targets.several(table, text)
        assert found and len(set(found)) == len(found)


@thorough
@given(
    st.sampled_from(sorted(BLOCKS.values())),
    st.integers(0, 330),
    st.integers(0, 12),
    text_of("hp d8 ( ) Fort + / DR HD"),
)
def test_stat_blocks(block, at, cut, noise):
    with suppress(Refusal):
        read = statblock.creature(block[:at] + noise + block[at + cut :])
        assert 1 <= read.max_hp <= limits.HIT_POINTS and abs(totals.of(read).fort) <= limits.BONUS


def places_in(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places_in(value[key], (*path, key))


@settings(max_examples=120)
@given(
    st.sampled_from(list(places_in(EXPORT))[1:]),
    st.sampled_from(
        [..., None, True, -1, 0, 1, 2, 7, 10**17, 10**30, 1.5, "", "dead", "dying", "trauma", "\ud800", [], {}]
    ),
)
def test_an_edited_export_is_refused_or_can_be_played_on(path, value):
    file = parent = json.loads(json.dumps(EXPORT))
    for key in path[:-1]:
        parent = parent[key]
    if value is ...:
        del parent[path[-1]]
    else:
        parent[path[-1]] = value
    try:
        table, log = restored(json.dumps(file).encode(), EXPORT["server"])
    except Refusal:
        return

    cards = [
        party.party(Scene(table)),
        history.graveyard(Scene(table)),
        craft.queue(Scene(table), table.characters, 0, 0),
    ]
    cards += [
        history.log(Scene(table), iter(log[start:]), None, 0) for start in range(0, len(log), history.ENTRIES_PER_PAGE)
    ]
    cards += [fight.shown(Scene(table))] if table.fight else []
    play = Play(table, LoadedDice(seed=1), 1)
    for character in table.characters:
        with suppress(Refusal):
            saves.answer(play, character, the_rest=True)
    for action in (turns.next_turn, turns.end, lambda play: downtime.downtime(play, 9)):
        with suppress(Refusal):
            action(play)
            cards.append(outcome.announce(Scene(play.table), play.events, play.stamp, 1))
    assert all(sum(map(len, card.embeds)) <= 6_000 for card in cards)
    # Whatever play makes of it must load again.
    assert restored(archive.write(1, play.table, [])[0], 1)[0] == play.table
