"""Slots, caster levels, DCs and lists, against the SRD's class tables."""

from pathlib import Path

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import SpellResistance, every_step
from bot.model.health import Rest
from bot.model.stats import Stat
from bot.model.use import Situation
from bot.parse.spell_lists import Entry, entries
from bot.rules.actions.perform import perform
from bot.rules.crafting import downtime
from bot.rules.damage import rest
from bot.rules.magic import casters, casting, choosing_slots, defining, shaping, slots, spell_lists, using
from bot.rules.magic.choosing_slots import HigherSlotOffered
from bot.rules.stats import abilities
from bot.srd import effects, spells
from scripts import spell_counts
from tests.support.casting import full_sheet
from tests.support.tables import A_GM, playing, strike, use
from tests.unit.rules.test_building import built


def caster(levels, score=18, faces=(), **options):
    """With that score in all three mental abilities, and a foe to hand."""
    sheet = built(levels, f"10 10 10 {score} {score} {score}", max_hp=100, **options)
    return playing(sheet, full_sheet(2, "Foe", npc=True), faces=faces, seed=1)


def option(play, text, metamagic="", **given):
    name, shaped = casting.settled(play.table, play.get(1), text)
    return casting.option(play.table, play.get(1), name, shaped.with_that_of(shaping.read(metamagic)), **given)


def cast(play, text, *targets, metamagic="", choice=None):
    chosen = option(play, text, metamagic)
    perform(play, using.use(play, chosen, play.get(1), targets, A_GM, Situation(), choice))


def left(play, *, special=False):
    return [each.left for each in slots.pools(play.get(1)) if each.empty.special == special]


def prepare(play, text):
    spell_lists.prepare(play, play.get(1), entries(text))


def learn(play, text):
    spell_lists.learn(play, play.get(1), entries(text))


@pytest.mark.parametrize(
    ("levels", "score", "a_day", "caster_levels"),
    [
        ("wizard 7", 18, [4, 5, 4, 3, 2], [7]),
        ("wizard 20", 30, [4, 7, 7, 6, 6, 6, 6, 5, 5, 5], [20]),
        ("wizard 25", 10, [4] * 10, [25]),
        ("paladin 4", 12, [1], [2]),
        ("paladin 4", 11, [], [2]),
        ("paladin 3", 18, [], []),
        ("ranger 11", 16, [2, 2, 1], [5]),
        ("bard 2", 12, [3, 1], [2]),
        ("sorcerer 4", 14, [6, 7, 4], [4]),
        ("adept 4", 14, [3, 3, 1], [4]),
        ("rogue 5 / assassin 5", 16, [4, 3, 1], [5]),
        ("fighter 6 / blackguard 7", 13, [3, 1, 1], [7]),
        ("wizard 3 / cleric 3 / mystic theurge 2", 10, [4, 3, 2, 1, 5, 3, 2, 1], [5, 5]),
        ("fighter 1 / wizard 5 / eldritch knight 3", 10, [4, 4, 3, 2, 1], [7]),
        ("druid 13 / hierophant 2", 10, [6, 5, 5, 4, 4, 3, 2, 1], [15]),
    ],
)
def test_spells_a_day(levels, score, a_day, caster_levels):
    play = caster(levels, score)
    assert left(play) == a_day and [each.caster_level for each in casters.of(play.get(1))] == caster_levels


def test_negative_levels_take_caster_levels_and_the_highest_slots():
    play = caster("wizard 7")
    strike(play, "3 negative levels")
    assert left(play) == [4, 5, 4, 2, 0] and option(play, "fireball").build(None).level == 4


def test_the_score_as_it_stands_sets_the_dc_but_not_the_slots():
    play = caster("wizard 7")
    cast(play, "fox's cunning")
    assert option(play, "fireball").build(None).dc == 19 and left(play) == [4, 5, 3, 3, 2]
    strike(play, "10 Int")
    with pytest.raises(Refusal, match="needs Int 13, and Ana has 12"):
        option(play, "fireball")


def test_feats_and_race_raise_the_dc_and_the_check():
    feats = "Spell Focus (illusion), Greater Spell Focus (illusion), Spell Penetration, Greater Spell Penetration"
    play = caster("wizard 9", race="gnome", feats=feats)
    spray, ball = (option(play, each).build(None) for each in ("color spray", "fireball"))
    assert (spray.dc, ball.dc) == (18, 17)
    assert {each.bonus for each in every_step(ball.steps) if isinstance(each, SpellResistance)} == {13}


@pytest.mark.parametrize(
    ("metamagic", "slot", "dc"),
    [
        *[(each, 4, 17) for each in ("enlarge", "Extended", "silent spell", "still")],
        ("empower", 5, 17),
        ("maximise", 6, 17),
        ("widen", 6, 17),
        ("quicken", 7, 17),
        ("heighten", 4, 18),
        ("Heighten (to 6th) and still", 7, 20),
        ("empower, maximize", 8, 17),
    ],
)
def test_metamagic_raises_the_slot(metamagic, slot, dc):
    action = option(caster("wizard 17"), "fireball", metamagic).build(None)
    assert (action.costs[0].slot.level, action.dc) == (slot, dc)
    assert shaping.from_number(shaping.read(metamagic).as_number()) == shaping.read(metamagic)


@pytest.mark.parametrize(
    ("levels", "options", "spell", "metamagic", "reason"),
    [
        ("wizard 9", {"feats": "Toughness"}, "fireball", "empower", "lacks Empower Spell"),
        ("wizard 20", {}, "fireball", "quicken, maximize", "level 10"),
        ("wizard 9", {}, "fireball", "heighten 3", "level 3 already"),
        ("wizard 9", {}, "fireball", "empowr", "Did you mean empower"),
        ("wizard 4", {}, "fireball", "", "slot of level 3"),
        ("wizard 9", {}, "firebal l0", "", "Did you mean Fireball"),
        ("wizard 9", {}, "bless", "", "not on the wizard list"),
        ("wizard 9 (evoker, no illusion)", {}, "blur", "", "given up"),
        ("sorcerer 12", {}, "shield", "quicken", "cannot quicken"),
        ("bard 9", {}, "sleep", "silent", "never silent"),
        ("cleric 9", {"alignment": "LG"}, "protection from good", "", "opposed"),
        ("cleric 9", {}, "burning hands", "", r"cleric 5 \(Fire\)"),
        ("fighter 9", {}, "bless", "", "no spells of their own"),
    ],
)
def test_refusals(levels, options, spell, metamagic, reason):
    with pytest.raises(Refusal, match=reason):
        option(caster(levels, **options), spell, metamagic)


def test_a_domain_slot_takes_only_a_domain_spell():
    play = caster("cleric 1 (Fire, Healing)", 11)
    assert option(play, "cure light wounds").build(None).level == 2
    cast(play, "bless")
    with pytest.raises(Refusal, match="no 1st-level slot left"):
        option(play, "bless")
    cast(play, "burning hands", 2)
    assert left(play, special=True) == [0]


def test_a_specialists_slot_goes_first():
    play = caster("wizard 1 (evoker)", 11)
    cast(play, "magic missile", 2)
    assert (left(play), left(play, special=True)) == ([3, 1], [1, 0])


def test_preparing_leaves_the_rest_open_and_gives_no_slot_back():
    play = caster("wizard 3", 12)
    prepare(play, "Shield x2")
    cast(play, "mage armor")
    with pytest.raises(HigherSlotOffered, match="holds other spells"):
        option(play, "mage armor")
    cast(play, "shield")
    prepare(play, "mage armor ×3")
    assert [each.detail for each in casting.options(play.table, play.get(1), "mage arm")] == ["1st · 1 left"]
    cast(play, "mage armor")
    cast(play, "mage armor", metamagic="higher slot")
    assert left(play) == [4, 0, 0]
    rest.rest(play, [play.get(1)], Rest.MINUTES)
    assert left(play) == [4, 0, 0]
    rest.rest(play, [play.get(1)], Rest.NIGHT)
    assert left(play) == [4, 3, 1] and len(slots.pools(play.get(1))[1].ready) == 3


def test_downtime_brings_slots_back():
    play = caster("wizard 1", 11)
    cast(play, "shield")
    downtime.downtime(play, 1)
    assert left(play) == [3, 1]


def test_what_fits_one_slot_alone_is_placed_first():
    play = caster("cleric 1 (Healing, Fire)", 11)
    prepare(play, "cure light wounds, burning hands")
    assert [each.special for each in play.get(1).magic.prepared] == [False, True]
    with pytest.raises(Refusal, match="Bless does not fit"):
        prepare(play, "bless, bless")


def test_prepared_metamagic_is_cast_by_its_name():
    play = caster("wizard 15")
    prepare(play, "empowered, maximized fireball, silent image, enlarge person, shield (2nd)")
    assert [each.level for each in play.get(1).magic.prepared] == [8, 1, 1, 2]
    first = next(casting.options(play.table, play.get(1)))
    assert (first.name, first.detail) == ("Empowered maximized fireball", "8th · 1 left")
    cast(play, first.name, 2)
    assert left(play)[8] == 0


@pytest.mark.parametrize(
    ("levels", "alignment", "prepared", "allowed", "refused"),
    [
        ("cleric 1", "NG", "bless", "cure light wounds", "inflict light wounds"),
        ("cleric 1", "NE", "bless", "inflict light wounds", "cure light wounds"),
        ("druid 1", "N", "entangle", "summon nature's ally 1", "cure light wounds"),
    ],
)
def test_spontaneous_conversion(levels, alignment, prepared, allowed, refused):
    play = caster(levels, 11, alignment=alignment)
    prepare(play, prepared)
    assert choosing_slots.source(play.get(1), spells.exact(allowed), shaping.NONE).converted
    with pytest.raises(Refusal, match="no 1st-level slot"):
        option(play, refused)


def test_spells_known_are_held_to_the_table():
    play = caster("sorcerer 1")
    learn(play, "sleep, shield")
    with pytest.raises(Refusal, match="can know 2 spells of level 1"):
        learn(play, "grease")
    with pytest.raises(Refusal, match="not among Ana's spells known"):
        option(play, "grease")
    spell_lists.forget(play, play.get(1), spells.exact("sleep"))
    learn(play, "grease")
    assert {each.name for each in casting.options(play.table, play.get(1))} == {"Grease", "Shield"}


def test_a_book_has_every_cantrip():
    play = caster("wizard 1")
    learn(play, "sleep")
    assert option(play, "light").name == "Light"
    with pytest.raises(Refusal, match="not in Ana's book"):
        prepare(play, "shield")


@pytest.mark.parametrize(
    ("levels", "spell", "metamagic", "chances"),
    [
        ("wizard 5", "shield", "", [20]),
        ("wizard 5", "shield", "still", []),
        ("bard 5", "sleep", "", []),
        ("cleric 5", "bless", "", []),
    ],
)
def test_armor_spoils_arcane_gestures(levels, spell, metamagic, chances):
    action = option(caster(levels, gear="chain shirt"), spell, metamagic).build(None)
    assert [each.dc - 1 for each in action.hurdles] == chances


@pytest.mark.parametrize(("face", "works"), [(20, False), (21, True)])
def test_a_spoilt_spell_still_takes_its_slot(face, works):
    play = caster("cleric 1", 11, faces=[face])
    use(play, effects.action("Deafened"))
    cast(play, "bless")
    assert left(play) == [3, 0] and any(each.name == "Bless" for each in play.get(1).effects) == works


def test_a_grapple_allows_only_words():
    play = caster("wizard 9")
    use(play, effects.action("Grappling"))
    with pytest.raises(Refusal, match="gestures"):
        cast(play, "shield")
    assert [(each.name, each.dc) for each in option(play, "dimension door").build(None).hurdles] == [
        ("Concentration (grappling)", 24)
    ]


def test_silence_stops_a_spoken_spell():
    play = caster("wizard 9")
    use(play, effects.action("Hush", defined=[defining.read("Hush: wizard 1; [silenced]")]))
    with pytest.raises(Refusal, match="cannot speak"):
        cast(play, "shield")
    cast(play, "silent shield")
    assert left(play)[2] == 4


def test_xp_is_taken_only_where_it_is_tracked_and_never_a_level():
    play = caster("cleric 9")
    cast(play, "commune")
    assert play.get(1).xp is None
    play.put(replace(play.get(1), xp=36_099, magic=play.get(1).magic.rested()))
    with pytest.raises(Refusal, match="100 XP"):
        cast(play.aside(), "commune")
    play.put(replace(play.get(1), xp=36_100))
    cast(play, "commune")
    assert play.get(1).xp == 36_000


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("Magic Missile X2", [Entry("magic missile", 2)]),
        (
            "2x shield; 3 sleep; web (2); blur twice",
            [Entry("shield", 2), Entry("sleep", 3), Entry("web", 2), Entry("blur", 2)],
        ),
        ("summon monster 2, summon monster IX", [Entry("summon monster 2"), Entry("summon monster ix")]),
        ("Invisibility, Greater x2", [Entry("invisibility greater", 2)]),
        ("1st: bless x2 (cleric, 2nd)", [Entry("bless", 2, 2, ("cleric",))]),
        ("none", []),
    ],
)
def test_lists_as_people_type_them(text, meant):
    assert entries(text) == meant


def test_a_summary_in_a_books_words():
    spell = defining.read(
        "frost burst: Evocation [Cold]; Level: Sor/Wiz 3, Water 4; Components: V, S, M; Range: Long; "
        "20-ft. radius burst; 1d6/level cold damage (max 10d6); Saving Throw: Reflex half; Spell Resistance: Yes."
    )
    assert (spell.name, spell.school, spell.descriptors) == ("Frost burst", "evocation", ("cold",))
    assert dict(spell.levels) == {"sorcerer": 3, "wizard": 3, "Water": 4} and spell.components == ("V", "S", "M")
    assert spell.line == "area; 1d6/level cold (max 10d6); Reflex half; Spell Resistance: Yes"


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("Zap", "name and a colon"),
        ("Zap: 1d6 fire", "who casts it"),
        ("Zap: wizrd 2; 1d6 fire", "Did you mean wizard"),
        ("Zap: wizard 2; 1d6 cold; fire 4", "amount comes before"),
        ("Zap: wizard 12; 1d6 fire", "0 to 9"),
        ("Fireball: wizard 2; 1d6 fire", "listed already"),
        ("Zap: wizard 2; makes them sad", "cannot read"),
        ("Zap: wizard 2; " + "200 times: Will negates: " * 8 + "1 fire", "repeats"),
        ("Zap: wizard 2; " + "SR:" * 300 + "1 fire", "colons"),
        ("Zap: wizard 2; " + "(" * 400 + ")" * 400, "deep"),
        ("Zap: wizard 2; {level*99999}d6 fire", "dice"),
    ],
)
def test_a_line_that_cannot_be_kept(line, reason):
    with pytest.raises(Refusal, match=reason):
        defining.read(line)


def test_the_manual_counts_spells_by_their_marks():
    assert spell_counts.sentence() in (Path(__file__).parents[3] / "docs" / "players.md").read_text(encoding="utf-8")


def test_a_ring_of_wizardry_doubles_no_bonus_spell():
    assert left(caster("wizard 7", gear="ring of wizardry II")) == [4, 5, 7, 3, 2]


def test_augment_summoning():
    plain, augmented = caster("druid 1"), caster("druid 1", feats="Augment Summoning")
    for play in (plain, augmented):
        cast(play, "summon nature's ally I", choice="wolf")
    wolves = [play.table.characters[-1] for play in (plain, augmented)]
    assert [(abilities.score(each, Stat.STR), plain.system.gauge(each).maximum) for each in wolves] == [
        (13, 13),
        (17, 17),
    ]


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("touch; 1 round/level; +2 dodge AC", "one; touch; lasts 1 round/level; [+2 dodge AC]"),
        ("fast healing 2 for 10 rounds", "[fast healing 2] for 10 rounds"),
        ("Will negates: –2 attack, 1 min./level", "Will negates: [-2 attack] 1 min./level"),
        ("1d6/level fire, max 10d6, Reflex half, no SR", "1d6/level fire, max 10d6; Reflex half; no SR"),
    ],
)
def test_a_summary_need_not_keep_to_the_notation(typed, line):
    spell = defining.read(f"Zap: wizard 2; {typed}")
    assert (spell.line, spell.levels) == (line, (("wizard", 2),))
