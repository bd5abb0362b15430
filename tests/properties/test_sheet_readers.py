"""Damaged sheets give a character that can be stored and shown, or a refusal."""

import json
import random
import re

import msgspec
import pytest

from bot.core.refusal import Refusal
from bot.importers.sheets import read
from bot.model.table import Table
from bot.rules import validate
from bot.rules.character.importing import bring_in
from bot.rules.play import Play
from bot.views.character import imported
from bot.views.visibility import Scene
from tests.support.sheets import FILES

TOKENS = [
    *(
        b"",
        b"0",
        b"-1",
        b"99999999999",
        b"1e999",
        b"1/0",
        b"0d0",
        b"999d999+999",
        b"x0",
        b"(",
        b")",
        b"|",
        b"\t",
        b"\n",
    ),
    *(b";", b",", b":", b"=", b"/", b" or ", b"hp", b"CR", b"; SV Fort", b"Craft (", b"party", b"\\ud800", b"\xff"),
    *("²½٣İß—\u200b".encode(), b"@everyone", b"a" * 120, b"+1" * 60, b"1 " * 200, b"(" * 200, b"a, " * 200),
]
VALUES = [None, True, 0, -3, 1.5, 10**30, float("nan"), "", "x", [], {}, [[]], [None], {"total": []}, "{"]


def with_other_words(content, chance):
    pieces = re.split(rb"(\W)", content)
    for _ in range(chance.randint(1, 4)):
        figures = [at for at, piece in enumerate(pieces) if piece[:1].isdigit()]
        at = chance.choice(figures) if figures and chance.random() < 0.5 else chance.randrange(len(pieces))
        pieces[at] = chance.choice([chance.choice(TOKENS), chance.choice(pieces), pieces[at] + chance.choice(TOKENS)])
    return b"".join(pieces)


def with_other_types(value, chance):
    if chance.random() < 0.04:
        return chance.choice(VALUES)
    if isinstance(value, dict):
        return {key: with_other_types(each, chance) for key, each in value.items()}
    return [with_other_types(each, chance) for each in value] if isinstance(value, list) else value


def damaged(content, chance):
    if content.startswith(b"{") and chance.random() < 0.5:
        return json.dumps(with_other_types(json.loads(content), chance)).encode()
    return with_other_words(content, chance)


def is_taken(content):
    play = Play(Table(), dice=None, stamp=1)
    try:
        arrival = bring_in(play, read(content), owner=1, npc=False)
    except Refusal as refusal:
        assert 10 < len(str(refusal)) < 2_000
        return False
    validate.verify(msgspec.json.decode(msgspec.json.encode(play.table), type=Table))
    [embed] = imported.arrived(Scene(play.table, reveal=True), arrival, play.events, user=1).embeds
    assert len(embed) <= 6_000 and all(0 < len(field.value) <= 1_024 for field in embed.fields)
    return True


@pytest.mark.parametrize("form", FILES)
def test_a_damaged_sheet_is_read_or_refused(form):
    chance = random.Random(form)
    taken = [is_taken(damaged(FILES[form], chance)) for _ in range(35)]
    assert any(taken) or form == "portfolio"
