"""The same play at two tables, one with hidden NPCs as well, looks the same to players in every card and suggestion."""

import random
import re
from collections import Counter

import pytest

from tests.support.harness import Game

BY_THE_GM = [
    ("combat start", {}),
    ("combat start", {"together": True, "surprised": "Ilse"}),
    ("combat start", {"surprised": "party"}),
    *[("combat next", {})] * 6,
    ("combat end", {}),
    ("combat show", {}),
    ("npc add", {"monster": "Goblin"}),
    ("npc add", {"monster": "Goblin", "count": 2}),
    ("npc clear", {}),
    ("damage", {"target": "Ilse", "amount": "3d6"}),
    ("heal", {"target": "party", "amount": "20"}),
    ("downtime", {"days": 2}),
    ("party", {}),
    ("rest", {"length": "night"}),
    ("combat delay", {}),
    ("combat ready", {}),
    ("gold gain", {"amount": "9", "to": "party"}),
    ("effect add", {"target": "Goblin", "name": "Stunned", "rounds": 1}),
    ("check", {"what": "Spot", "target": "party", "dc": 10}),
    ("xp", {"amount": 300}),
]
BY_A_PLAYER = [
    *(
        (command, {})
        for command in ("party", "log", "graveyard", "combat show", "craft list", "combat delay", "combat next")
    ),
    *[("undo", {})] * 2,
    *((command, {"character": "Ogre"}) for command in ("character show", "log", "undo", "item list", "gold ledger")),
    ("character create", {"name": "Troll", "fort": 0, "max_hp": 9}),
    ("character delete", {"character": "Troll"}),
    ("summon", {"monster": "Ogre", "rounds": 1}),
    ("attack", {"target": "Gob", "weapon": "Axe +9 (2d6)"}),
    ("attack", {"target": "Ogr", "weapon": "Axe +9 (2d6)"}),
    ("damage", {"target": "Goblin 1-9", "amount": "6"}),
    ("heal", {"target": "Ogree", "amount": "1"}),
    *[("heal", {"target": "Brannoc", "amount": "1"})] * 2,
    ("effect add", {"target": "party", "name": "Bless", "rounds": 2}),
    ("save", {"kind": "will", "target": "Troll", "dc": 5}),
    ("poison", {"target": "Brannoc", "poison": "Troll"}),
    ("craft start", {"item": "dagger", "bonus": 9}),
    ("combat join", {"initiative": 7}),
    ("combat leave", {}),
    ("undo", {"character": "Brannoc"}),
    ("gold pay", {"amount": "1", "to": "Ogre"}),
    ("gold ledger", {}),
    ("roll", {"dice": "1d20"}),
    *(("cast", {"spell": "Magic missile", "target": name, "caster_level": 1}) for name in ("Ogre", "Gob", "Trol")),
    ("cast", {"spell": "Summon monster I", "caster_level": 1}),
    ("cast", {"spell": "Summon monster III", "caster_level": 1, "choice": "Fiendish Ape"}),
    ("cast", {"spell": "Shield", "character": "Troll"}),
    *(("use", {"what": "Trip", "target": name}) for name in ("Ogre", "Goblin")),
    ("use", {"what": "Total defense", "character": "Ogre"}),
    ("check", {"what": "Spot", "target": "Ogre"}),
    ("spell list", {"character": "Ogre"}),
    ("item equip", {"item": "club", "character": "Ogre"}),
    ("xp", {"amount": 1, "to": "Ogre"}),
]
ASKED = [
    ("damage", "target"),
    ("log", "character"),
    ("effect remove", "name"),
    ("npc reveal", "target"),
    ("craft move", "job"),
    *((command, option) for command in ("cast", "use") for option in ("target", "character")),
    ("use", "what"),
    ("check", "target"),
    ("spell list", "character"),
]


def in_secret(chance, hidden):
    name = chance.choice(hidden or ["nobody"])
    return chance.choice([
        *(("npc add", {"monster": monster, "hidden": True}) for monster in ("Ogre", "Troll", "Goblin")),
        ("damage", {"target": name, "amount": "4d6+10"}),
        ("effect add", {"target": name, "name": "Lurking", "rounds": 1}),
        ("craft start", {"character": name, "item": "club", "bonus": 9}),
        ("character delete", {"character": name}),
        ("gm override", {"character": name, "condition": "dying"}),
        ("combat join", {"character": name, "initiative": 7}),
        ("combat leave", {"character": name}),
        ("gold gain", {"amount": "5", "to": name}),
        ("roll", {"dice": "1d20", "character": name}),
        ("cast", {"spell": "Mage armor", "character": name, "caster_level": 3}),
        ("cast", {"spell": "Summon monster III", "character": name, "caster_level": 1, "choice": "Fiendish Ape"}),
        ("use", {"what": "Total defense", "character": name}),
        ("check", {"what": "Hide", "target": name, "dc": 10}),
        ("item add", {"item": "club", "character": name}),
    ])  # fmt: skip


class OneFace:
    """Within a command every die of one size falls alike, so that more dice shift nobody else's."""

    def __init__(self, seed):
        self.seed = seed

    def randint(self, low, high):
        return random.Random(f"{self.seed} {high}").randint(low, high)


async def as_players_see_it(path, seed, *, with_hidden):
    moves, secrets, seen, done = random.Random(seed), random.Random(-seed), [], Counter()
    async with Game(path) as game:
        await game.gm("gm table", hide_npc_stats=bool(seed % 2))
        await game.player.makes(ac="14", levels="4", abilities="12 12 12 12 12 12")
        await game.other.makes("Ilse", max_hp=12, ac="14")
        for step in range(45):
            game.dice.chance = OneFace(step)
            if with_hidden and secrets.random() < 0.6:
                command, options = in_secret(secrets, list(await game.gm.suggestions("npc reveal", "target"))[:-1])
                card = await game.gm.tries(command, **options)
                assert card.private, card
                done[command] += not card.refused
            member, pool = moves.choice([(game.gm, BY_THE_GM), (game.player, BY_A_PLAYER)])
            command, options = moves.choice(pool)
            # The GM is told in private that time cannot pass while one of the hidden is dying.
            for name in list(await game.gm.suggestions("npc reveal", "target"))[:-1] if command == "downtime" else ():
                await game.gm.tries("gm override", character=name, condition="healthy")
            card = await member.tries(command, **options)
            while command == "combat next" and "🕵️ Hidden turn" in card:
                card = await member.press(card, "Next turn")
            if member is game.player or not card.private:
                seen.append(re.sub(r"\d{17,}", "#", f"/{command} {options}: {card.text} {card.buttons}"))
            asked = moves.choice(ASKED)
            seen.append(f"{asked}: {await game.player.suggestions(*asked)}")
        seen += [re.sub(r"\d{17,}", "#", page.text) for page in await game.player.pages(await game.player("log"))]
    assert not with_hidden or (done["npc add"] and len(+done) > 4)
    return seen


@pytest.mark.parametrize("seed", range(1, 3))
async def test_nothing_that_a_player_can_see_or_ask_depends_on_a_hidden_npc(tmp_path, seed):
    without = await as_players_see_it(tmp_path / "a.db", seed, with_hidden=False)
    for plain, beside_the_hidden in zip(
        without, await as_players_see_it(tmp_path / "b.db", seed, with_hidden=True), strict=True
    ):
        assert beside_the_hidden == plain
