"""Power Attack, the tactics, sneak attacks and sight, against the SRD's figures."""

import pytest

from bot.analysis.odds import outcomes
from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.action import Action, ActionKind, AttackRoll, ExtraDice
from bot.model.character import Feat
from bot.model.defenses import Defenses, Trait
from bot.model.events import of_kind
from bot.model.events.attack import AttackRolled, CleaveOffered, Result, Targeted
from bot.model.settings import Settings
from bot.model.stats import ArmorClass
from bot.model.table import Fight, InitiativeEntry
from bot.model.use import Situation, Use, Waits
from bot.model.weapon import DamageDice
from bot.parse.attacks import options, weapons
from bot.rules.actions import building, resuming, sneaking, tactics
from bot.rules.actions.perform import perform
from bot.rules.character import saved_weapons
from bot.rules.effects import ending
from bot.rules.lines import reading
from bot.rules.lines.context import Context
from bot.rules.stats import weapon_lines
from bot.srd import effects
from tests.support.powers import made, monster
from tests.support.tables import A_GM, hero, playing, swing, use
from tests.unit.rules.test_building import built

FULL = ActionKind.FULL_ATTACK
STRONG = "18 14 10 13 10 16"


def dummy(id=2, **sheet):
    return hero(id, f"Dummy {id}", **{"max_hp": 500, "ac": ArmorClass(15, 12, 13), "npc": True} | sheet)


def line(text, kind=ActionKind.ATTACK):
    return building.attack(weapons(text)[0], kind)


def how(text, **situation):
    chosen, expertise = options.tactics(text)
    return {"tactics": chosen, "expertise": expertise} | situation


def table(*characters, roll=1):
    """Every die that is not entered shows that face."""
    return playing(*characters, faces=[roll] * 99)


def in_a_fight(play):
    order = (
        InitiativeEntry(id=50 + c.id, character=c.id, count=0, modifier=0, flat_footed=False, acted_round=1)
        for c in play.table.characters
    )
    play.update(fight=Fight(order=tuple(order), acting=51))
    return play


def give(play, target, name):
    made = reading.action(name, Context("Spell")) if "[" in name else effects.action(name)
    return use(play, replace(made, kind=ActionKind.OTHER), target)


def rolls(play):
    return of_kind(AttackRolled, play.events)


def figures(attacker, weapon, text="", kind=ActionKind.ATTACK, target=None, **situation):
    """Each swing's bonus and, with every damage die a 1, its damage."""
    action, said = building.attack(saved_weapons.named(attacker, weapon), kind), how(text, **situation)
    count = len(building.swings(attacker, action, Situation(**said)).attack_rolls)
    play = table(attacker, target or dummy(ac=ArmorClass(1, 1, 1)))
    swing(play, action, faces=(15,) * count, **said)
    return [(each.die.bonus, each.damage.total) for each in rolls(play)]


@pytest.mark.parametrize(
    ("weapon", "added"), [("Greatsword", 6), ("Longsword", 3), ("Dagger", 0), ("Bite", 3), ("Unarmed strike", 3)]
)
def test_power_attack_by_the_kind_of_weapon(weapon, added):
    play = table(hero(), dummy())
    hurt = swing(play, line(f"{weapon} +8 (1d1+2)"), power=3, faces=(15,)).health.damage
    assert (hurt, rolls(play)[0].die.bonus) == (3 + added, 5)


def test_a_critical_hit_multiplies_power_attack():
    assert swing(table(hero(), dummy()), line("Longsword +8 (1d1+2)"), power=5, faces=(20, 19)).health.damage == 16


def test_power_attack_and_a_charge_last_until_their_next_turn_and_only_one_of_them_adds_again():
    play, sword = in_a_fight(table(hero(), dummy())), line("Longsword +8 (1d1+2)")
    swing(play, sword, faces=(15,), **how("charge", power=2))
    swing(play, sword, faces=(15,))
    play.update_fight(round=2)
    assert {e.name: e.modifiers[0].amount for e in play.get(1).effects} == {"Power Attack": -2, "Charge": -2}
    ending.expire(play)
    swing(play, sword, faces=(15,))
    assert [(r.die.bonus, r.damage.total) for r in rolls(play) if r.who.id == 1] == [(8, 5), (6, 5), (8, 3)]
    assert play.get(1).power_attack == 2


@pytest.mark.parametrize(
    ("weapon", "text", "kind", "expected"),
    [
        ("longsword", "", FULL, [(10, 5), (5, 5)]),
        ("longsword", "flanking, charge", ActionKind.ATTACK, [(14, 5)]),
        ("longsword", "defensive expertise 3", ActionKind.ATTACK, [(3, 5)]),
        ("longsword", "two hands", ActionKind.ATTACK, [(10, 7)]),
        ("longsword", "two weapons", FULL, [(8, 5), (3, 5), (8, 3), (3, 3)]),
        ("longbow", "rapid shot, point blank", FULL, [(7, 2), (7, 2), (2, 2)]),
        ("longbow", "into melee", ActionKind.ATTACK, [(4, 1)]),
    ],
)
def test_a_fighters_tactics(weapon, text, kind, expected):
    feats = "Combat Expertise, Two-Weapon Fighting, Improved Two-Weapon Fighting, Point Blank Shot, Rapid Shot"
    fighter = built("fighter 6", STRONG, feats=feats, gear="longsword, short sword, longbow")
    assert figures(fighter, weapon, text, kind) == expected


@pytest.mark.parametrize(
    ("feat", "off", "main", "other"),
    [("Dodge", "longsword", -6, -10), ("Dodge", "dagger", -4, -8), ("Two-Weapon Fighting", "longsword", -4, -4)],
)
def test_the_table_of_two_weapon_penalties(feat, off, main, other):
    fighter = built("fighter 1", STRONG, feats=feat, gear=f"battleaxe, {off}")
    assert figures(fighter, "battleaxe", "two weapons", FULL) == [(5 + main, 5), (5 + other, 3)]


@pytest.mark.parametrize(("level", "column"), [(1, [-2, -2]), (5, [2, 2]), (9, [6, 6, 1]), (11, [8, 8, 8, 3])])
def test_the_monks_flurry_column(level, column):
    assert [each for each, _ in figures(built(f"monk {level}"), "unarmed strike", "flurry", FULL)] == column


def test_haste_and_speed_give_one_more_swing_between_them_and_only_in_a_full_attack():
    play = table(hero(), dummy())
    swing(play, line("+1 speed longsword +9/+4 (1d8)", FULL))
    give(play, 1, "Haste")
    swing(play, line("+1 speed longsword +9/+4 (1d8)", FULL))
    swing(play, line("Longsword +9/+4 (1d8)"))
    assert [each.die.bonus for each in rolls(play)] == [9, 9, 4, 10, 10, 5, 10]


@pytest.mark.parametrize(("alignment", "first"), [("CE", (13, 11)), ("N", (10, 5)), ("", (13, 11))])
def test_a_smite_is_one_swing_against_evil(alignment, first):
    paladin, foe = built("paladin 6", STRONG, gear="longsword"), dummy(alignment=alignment, ac=ArmorClass(1))
    assert figures(paladin, "longsword", "smite", FULL, foe) == [first, (5, 5)]


def test_a_smite_is_spent_even_on_a_miss():
    play = table(built("paladin 1", STRONG), dummy())
    swing(play, line("Club +0 (1)"), **how("smite"))
    with pytest.raises(Refusal, match="no use of Smite evil"):
        swing(play, line("Club +0 (1)"), **how("smite"))


def test_a_celestial_creature_smites_by_its_hit_dice():
    play = table(replace(built("warrior 3"), monster="Celestial Dog"), dummy(alignment="NE"))
    assert swing(play, line("Bite +5 (1)"), faces=(15,), **how("smite")).health.damage == 4


@pytest.mark.parametrize(
    ("weapon", "text", "power", "cause"),
    [
        ("Longsword +5 (1d8)", "", 3, "that is 2"),
        ("Longbow +5 (1d8)", "", 1, "for melee"),
        ("Longsword +5 (1d8)", "expertise 1", 0, "lacks the feat Combat Expertise"),
        ("Longsword +5 (1d8)", "smite", 0, "no smite"),
        ("Longsword +5 (1d8)", "into melee", 0, "for ranged"),
        ("Dagger +5 (1d4)", "two hands", 0, "gains nothing"),
        ("Longsword +5 (1d8)", "charge defensive", 0, "do not go together"),
        ("Longsword +5 (1d8)", "two weapons", 0, "full attack"),
    ],
)
def test_refusals(weapon, text, power, cause):
    with pytest.raises(Refusal, match=cause):
        swing(table(built("fighter 2", STRONG, feats="Power Attack"), dummy()), line(weapon), **how(text, power=power))


def test_what_is_offered_leaves_out_what_a_condition_forbids():
    play = table(built("fighter 4", STRONG, feats="Power Attack", gear="longsword"), dummy())
    tired = give(play, 1, "Fatigued")
    offered = tactics.offered(play.table, tired, building.attack(weapon_lines.of(tired)[0]))
    assert offered == (("flanking", "defensive", "cover", "two hands", "opportunity"), 4, 0)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Charge,  FLANKING", (("charge", "flanking"), 0)),
        ("two-weapon fighting and Combat Expertise 3", (("two weapons",), 3)),
        ("point blank shot rapid shot", (("point blank", "rapid shot"), 0)),
    ],
)
def test_tactics_as_typed(text, expected):
    assert options.tactics(text) == expected


@pytest.mark.parametrize("text", ["expertise", "expertise 1 2", "charge 2", "power 3", "two"])
def test_tactics_that_cannot_be_read(text):
    with pytest.raises(Refusal):
        options.tactics(text)


@pytest.mark.parametrize(
    ("rogue", "target", "effect", "said", "dice"),
    [
        (5, "fighter 1", None, {}, 0),
        (5, "fighter 1", None, how("flanking"), 3),
        (5, "fighter 1", None, {"flat_footed": True}, 3),
        (5, "fighter 1", None, {"flat_footed": True, "nonlethal": True}, 0),
        (5, "barbarian 2", None, {"flat_footed": True}, 0),
        (5, "barbarian 2", None, how("flanking"), 3),
        (8, "barbarian 5", None, how("flanking"), 0),
        (9, "barbarian 5", None, how("flanking"), 5),
        (5, "fighter 1", "Blur", how("flanking"), 0),
        (5, "fighter 1", "[20% miss chance; no concealment]", how("flanking"), 3),
    ],
)
def test_when_there_is_a_sneak_attack(rogue, target, effect, said, dice):
    play = playing(
        built(f"rogue {rogue}"), replace(built(target), id=2, max_hp=500), faces=[99] * bool(effect) + [1] * 9
    )
    if effect:
        give(play, 2, effect)
    swing(play, line("Club +20 (1d1)"), faces=(15,), **said)
    assert rolls(play)[0].damage.total == 1 + dice


@pytest.mark.parametrize(("flat_footed", "dealt"), [(False, 1), (True, 3)])
def test_sneak_dice_in_a_line_need_a_sneak_attack(flat_footed, dealt):
    order = line("Club +20 (1d1 plus 2d6 sneak)")
    assert swing(table(built("rogue 9"), dummy()), order, faces=(15,), flat_footed=flat_footed).health.damage == dealt


def test_the_first_ray_of_a_volley_is_a_sneak_attack():
    play = table(built("rogue 3"), dummy())
    rays = reading.action("2 times: ranged touch: 4d6 fire", Context("Rays"))
    perform(play, Use(replace(rays, kind=ActionKind.SPELL), (2,), A_GM, 1, Situation(faces=(19, 19), flat_footed=True)))
    assert play.get(2).health.damage == 4 + 2 + 4


@pytest.mark.parametrize(("feat", "offers"), [("Dodge", 0), ("Cleave", 1), ("Great Cleave", 2)])
def test_cleaving(feat, offers):
    foes = (dummy(n, max_hp=1, unliving=True) for n in (2, 3, 4))
    play = in_a_fight(table(replace(hero(), feats=(Feat(feat),)), *foes, roll=15))
    swing(play, line("Club +8 (5)"))
    if offers:
        resuming.aim(play, resuming.waiting(play.table, play.stamp, Waits.TARGET), play.get(3), A_GM)
    assert len(of_kind(CleaveOffered, play.events)) == offers and play.get(3).dead == bool(offers)
    assert bool(play.get(1).pending) == (offers == 2)


def test_dodge_is_against_the_foe_last_attacked_and_cover_adds_four():
    play = table(built(feats="Dodge"), dummy(2), dummy(3))
    swing(play, line("Club +0 (1)"))
    for foe, text in ((2, ""), (3, ""), (3, "cover")):
        swing(play, line("Club +0 (1)"), foe, 1, **how(text))
    assert [each.ac for each in of_kind(Targeted, play.events)][1:] == [11, 10, 14]


def test_keen_doubles_a_threat_range_once():
    play = table(hero(), dummy())
    keen = give(play, 1, "[keen]")
    lines = ("Longsword +0 (1d8/19-20)", "Longsword +0 (1d8/17-20)", "Club +0 (1d6)")
    assert [building.swings(keen, line(each), Situation()).steps[0].attack.threat for each in lines] == [17, 17, 20]


def test_mage_armor_and_shield_count_against_a_shadow_and_plate_does_not():
    play = table(hero(defenses=Defenses(traits=(Trait.INCORPOREAL,))), replace(built(gear="full plate"), id=2))
    swing(play, line("Incorporeal touch +3 (1d6 Str)"))
    give(play, 2, "Mage armor"), give(play, 2, "Shield")
    swing(play, line("Incorporeal touch +3 (1d6 Str)"))
    assert [each.ac for each in of_kind(Targeted, play.events)] == [10, 18]


@pytest.mark.parametrize(
    ("seeing", "feat", "swings"),
    [
        (None, "Dodge", [(2, 13), (0, 15)]),
        ("[sees invisible]", "Dodge", [(0, 15)] * 2),
        (None, "Blind-Fight", [(0, 15)] * 2),
    ],
)
def test_invisibility_helps_one_swing_against_those_whom_it_fools(seeing, feat, swings):
    play = table(hero(), dummy(feats=(Feat(feat),)))
    give(play, 1, "Invisibility")
    if seeing:
        give(play, 2, seeing)
    swing(play, line("2 claws +0 (1)", FULL))
    acs = [each.ac for each in of_kind(Targeted, play.events)]
    assert list(zip((each.die.bonus for each in rolls(play)), (acs[0], acs[-1]), strict=True)) == swings


def chances(attacker, target, action):
    return outcomes.of_use(Settings(), Use(action), attacker, target).attack_rolls


@pytest.mark.parametrize(
    ("guard", "seeing", "feat", "lands"),
    [
        ("Displacement", None, "Dodge", 0.5),
        ("Displacement", None, "Blind-Fight", 0.75),
        ("Displacement", "[sees invisible]", "Dodge", 0.5),
        ("Displacement", "[true seeing]", "Dodge", 1),
        ("Invisible", "[sees invisible]", "Dodge", 1),
        ("Concealment", "[true seeing]", "Dodge", 0.8),
        ("[3 images]", None, "Dodge", 0.25),
        ("[3 images]", "[true seeing]", "Dodge", 1),
    ],
)
def test_the_odds_of_finding_the_target(guard, seeing, feat, lands):
    play = table(hero(feats=(Feat(feat),)), dummy())
    attacker = give(play, 1, seeing) if seeing else play.get(1)
    assert chances(attacker, give(play, 2, guard), line("Club +4 (1)"))[0].hit == pytest.approx(lands / 2)


def test_blind_fight_rolls_a_miss_chance_again():
    play = playing(hero(feats=(Feat("Blind-Fight"),)), dummy(), faces=[20, 21])
    give(play, 2, "Concealment")
    assert swing(play, line("Club +4 (1)"), faces=(15,)).health.damage == 1


@pytest.mark.parametrize(("percentile", "dealt"), [(25, 5 + 3), (26, 10 + 3 + 2)])
def test_fortification_turns_a_critical_sneak_attack_but_not_a_burst(percentile, dealt):
    [step] = line("Club +9 (5 plus 2d1 sneak)").steps
    dice = (ExtraDice(DamageDice(3, 1, kind="fire"), on_a_critical=True), ExtraDice(DamageDice(9, 1), ("undead",)))
    action = Action("Club", (AttackRoll(step.attack, dice=dice),), kind=ActionKind.ATTACK)
    target = dummy(defenses=Defenses(fortification=25))
    play = playing(hero(), target, faces=[percentile] + [1] * 9)
    assert swing(play, action, faces=(20, 20), flat_footed=True).health.damage == dealt
    assert chances(hero(), target, action)[0].critical == pytest.approx(0.05 * 0.75 * 0.75)


def test_a_trap_meets_trap_sense():
    play = table(built("rogue 3"), dummy(), roll=10)
    perform(play, building.trap(line("Arrow +0 ranged (1)"), [1], A_GM, Situation()))
    assert of_kind(Targeted, play.events)[0].ac == 11 and rolls(play)[0].result is Result.MISS


def test_a_mighty_cleaving_weapon_cleaves_twice_and_no_more():
    foes = (dummy(n, max_hp=1, unliving=True) for n in (2, 3, 4, 5))
    play = in_a_fight(table(replace(hero(), feats=(Feat("Cleave"),)), *foes, roll=15))
    swing(play, line("+1 mighty cleaving club +8 (5)"))
    for foe in (3, 4):
        resuming.aim(play, resuming.waiting(play.table, play.stamp, Waits.TARGET), play.get(foe), A_GM)
    assert play.get(4).dead and not play.get(1).pending


@pytest.mark.parametrize(
    ("kind", "rogue", "flanks"),
    [("Average Xorn", 20, False), ("Phasm", 20, False), ("Astral Deva", 15, False), ("Astral Deva", 16, True)],
)
def test_monsters_that_cannot_be_flanked(kind, rogue, flanks):
    assert sneaking.can_flank(made(f"rogue {rogue}"), monster(kind)) is flanks
