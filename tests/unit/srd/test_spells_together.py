"""How spells bear on each other, with figures from their text. Ana casts at DC 15, and Bo has saves of +0 and AC 10."""

import pytest

from bot.core.refusal import Refusal
from bot.core.value import replace
from bot.model.events import of_kind
from bot.model.events.powers import Checked
from bot.model.health import Health, InjuryState
from bot.model.stats import ArmorClass, Stat
from bot.model.use import Situation, Tactic, Use, User
from bot.parse.levels import levels
from bot.rules.actions.perform import perform
from bot.rules.combat import turns
from bot.rules.effects import ending
from bot.rules.magic import casting, defining, metamagic, shaping, spell_actions
from bot.rules.powers import granted
from bot.rules.stats import abilities
from bot.rules.stats.figures import stat
from bot.rules.treasure import spending
from bot.srd import monsters, prices, spells
from bot.views.visibility import masks
from tests.support.casting import cast, full_sheet
from tests.support.monsters import attack, facing, then
from tests.support.tables import A_GM, playing

HIT, FAIL, SAVE = 15, 2, 19
DAY = 14_400


def with_bo(*faces, **sheet):
    return playing(full_sheet(), full_sheet(2, "Bo", **sheet), faces=faces)


def lasting(character):
    return {each.name: each.rounds for each in character.effects if not each.pending}


def use(play, name, *targets, by=1, faces=()):
    option = next(each for each in granted.options(play.table, play.get(by)) if each.name == name)
    perform(play, option.use(play.get(by), targets, A_GM, Situation(faces=faces)))
    return play.get(targets[0] if targets else by)


def offered(name):
    return spell_actions.choices(spells.exact(name), 20)


@pytest.mark.parametrize("name", ["Blasphemy", "Dictum", "Holy word", "Word of chaos"])
def test_the_four_words_banish_for_a_day_and_leave_nothing_to_dispel(name):
    bo = cast(with_bo(*[1] * 3, subtypes=("extraplanar",)), name, 2)
    assert lasting(bo)["Banished"] == DAY and not any("spell" in each.descriptors for each in bo.effects)


def test_remove_fear_leaves_a_symbol_and_the_undead_can_scribe_one():
    play = playing(full_sheet(creature_type="undead", unliving=True), full_sheet(2, "Bo", max_hp=150), faces=[FAIL])
    cast(play, "Symbol of fear")
    assert "Symbol of fear" in lasting(cast(play, "Remove fear", 1))
    assert lasting(use(play, "Set off the symbol of fear", 2)) == {"Panicked": 10}


@pytest.mark.parametrize(
    ("name", "some", "none"),
    [
        ("Shadow evocation", ["Fireball", "Ice storm"], ["Cone of cold", "Holy smite", "Searing light"]),
        ("Shadow conjuration", ["Web", "Mount (Pony)"], ["Black tentacles", "Create water"]),
        ("Shades", ["Maze", "Acid fog"], ["Heal", "Creeping doom"]),
        ("Limited wish", ["Disintegrate", "Raise dead"], ["Heal", "Finger of death"]),
        ("Miracle", ["Holy aura", "Finger of death"], ["Polar ray", "Implosion"]),
        ("Wish", ["Polar ray", "Heal"], ["Resurrection", "Time stop"]),
    ],
)
def test_what_may_be_copied(name, some, none):
    assert set(offered(name)) >= set(some) and set(offered(name)).isdisjoint(none)


def test_a_wished_spell_is_that_spell():
    play = with_bo(FAIL)
    assert lasting(cast(play, "Limited wish", 2, choice="Haste")) == {"Limited wish (Haste)": 10}
    assert not lasting(cast(play, "Slow", 2))


def test_a_shadow_summons():
    play = with_bo()
    choice = next(each for each in offered("Shadow conjuration") if each.startswith("Summon monster III"))
    cast(play, "Shadow conjuration", choice=choice)
    assert sum(each.summoned for each in play.table.characters) == 1


def test_a_shadow_is_no_more_real_the_second_time():
    play = with_bo(SAVE, FAIL, 5, 5)
    cast(play, "Shadow evocation", choice="Flaming sphere")
    assert use(play, "Shadow evocation (Flaming sphere)", 2).health.damage == 2


@pytest.mark.parametrize(
    ("choice", "level", "days"), [("Chaining", 15, 5_475), ("Bound slumber", 15, 450), ("Chaining", 40, None)]
)
def test_binding_lasts_for_years(choice, level, days):
    assert lasting(cast(with_bo(level=3), "Binding", 2, level=level, choice=choice)) == {choice: days and days * DAY}


def test_animal_growth_adds_to_barkskin():
    play = with_bo(creature_type="animal")
    cast(play, "Barkskin", 2, level=3)
    assert stat(cast(play, "Animal growth", 2), Stat.AC).value == 10 + 2 + 2 - 1 - 1


@pytest.mark.parametrize(
    ("ward", "name"),
    [
        ("Freedom of movement", "Black tentacles"),
        ("Death ward", "Waves of fatigue"),
        ("Resilient sphere", "Magic missile"),
    ],
)
def test_what_a_ward_keeps_off(ward, name):
    play = with_bo(*[1] * 5)
    cast(play, ward, 2)
    bo = cast(play, name, 2)
    assert list(lasting(bo)) == [ward] and not bo.health.damage


def test_immunity_to_the_fear_spell_is_to_no_other_fear():
    play = with_bo(FAIL)
    cast(play, "Spell immunity", 2, choice="Fear")
    assert len(cast(play, "Fear", 2).effects) == 1
    assert "Doom" in lasting(cast(play, "Doom", 2))


def test_heal_leaves_the_sickness_of_eyebite():
    play = with_bo(FAIL)
    cast(play, "Eyebite", 2)
    assert "Sickened" in lasting(cast(play, "Heal", 2))


def test_a_storm_has_all_its_rounds():
    play = with_bo(SAVE, 3, *[1] * 5)
    cast(play, "Storm of vengeance", 2)
    use(play, "Round 2 acid", 2)
    assert use(play, "Round 4 hail", 2).health.damage == 8


def test_permanency_and_an_inherent_bonus():
    play = with_bo()
    cast(play, "Enlarge person", 2)
    assert lasting(cast(play, "Permanency", 2, choice="Enlarge person")) == {"Enlarge person": None}
    assert abilities.score(cast(play, "Wish", 2, choice="Inherent Strength"), Stat.STR) == 13


def test_gate_calls_twice_its_level_in_hit_dice():
    with pytest.raises(Refusal):
        cast(with_bo(), "Gate", level=9, choice="Balor")
    play = with_bo()
    cast(play, "Gate", level=10, choice="Balor")
    assert sum(each.summoned for each in play.table.characters) == 1


def test_each_set_of_runes_goes_off_once():
    play = with_bo(*[1] * 12)
    cast(play, "Explosive runes")
    assert len(cast(play, "Explosive runes").effects) == 2
    use(play, "Set off", 2)
    assert use(play, "Set off", 2).health.damage == 12 and not play.get(1).effects


def test_lesser_restoration_eases_exhaustion_without_asking_leave():
    play = playing(full_sheet(owner=7), full_sheet(2, "Bo", owner=8))
    cast(play, "Waves of exhaustion", 2)
    for left in (["Fatigued"], []):
        assert list(lasting(cast(play, "Lesser restoration", 2, user=User(7), choice="Ability damage"))) == left


def test_a_shadow_creature_has_a_fifth_of_its_hit_points():
    play = with_bo()
    cast(play, "Shadow conjuration", choice="Mount (Light horse)")
    assert [each.max_hp for each in play.table.characters if each.summoned] == [19 // 5]


def test_whoever_escapes_the_tentacles_rolls_only_their_own_check():
    play = with_bo(10, 1, 1)
    cast(play, "Black tentacles", 2, level=7)
    assert not lasting(use(play, "Escape", by=2, faces=(20,)))
    assert [(bool(each.by), each.die.face) for each in of_kind(Checked, play.events)[2:]] == [(True, 1), (False, 20)]


@pytest.mark.parametrize(("monster", "faces"), [("Vampire Spawn", [8] * 3), ("Mummy", [6] * 3)])
def test_searing_light_is_worse_for_what_the_sun_harms(monster, faces):
    play = playing(full_sheet(), replace(monsters.find(monster), id=2), faces=[HIT, *faces])
    assert cast(play, "Searing light", 2, level=3).health.damage == sum(faces)


def test_a_miss_spends_no_touch():
    play = with_bo(FAIL, FAIL, HIT, 4, SAVE, HIT, 3, SAVE)
    cast(play, "Chill touch", 2, level=2)
    for _ in range(3):
        bo = use(play, "Chill touch", 2)
    assert bo.health.damage == 7 and not play.get(1).effects


def test_another_spell_loses_a_held_charge():
    play = with_bo(FAIL)
    cast(play, "Shocking grasp", 2)
    assert list(lasting(play.get(1))) == ["Held charge"]
    assert list(lasting(cast(play, "Shield"))) == ["Shield"]


def test_thorns_deal_25_less_the_ac_without_dexterity():
    for ac, damage in ((ArmorClass(18, 13, 15), 10), (ArmorClass(28, 13, 25), 0)):
        play = with_bo(FAIL, ac=ac)
        cast(play, "Wall of thorns")
        assert use(play, "Catch in the thorns", 2).health.damage == damage
        assert use(play, "Push through", by=2).health.damage == 2 * damage


def test_an_awakened_wolf_has_the_figures_of_four_hit_dice():
    """Base attack +3, base saves +4, +4 and +1, and 2d8+4 more hit points."""
    play = playing(full_sheet(), replace(monsters.find("Wolf"), id=2), faces=[3, 3, 3, 1])
    wolf = cast(play, "Awaken", 2, choice="Will save made")
    assert (wolf.levels.level, wolf.max_hp, wolf.creature_type) == (4, 26, "magical beast")
    assert [stat(wolf, each).value for each in (Stat.FORT, Stat.REF, Stat.WILL)] == [6, 6, 2]
    assert wolf.weapons[0].routine[0].bonuses == (5,)


@pytest.mark.parametrize("npc", [False, True])
def test_death_knell_keeps_an_npcs_hit_dice_secret(npc):
    play = with_bo(HIT, FAIL, 3, npc=npc, health=Health(condition=InjuryState.STABLE, damage=201))
    cast(play, "Death knell", 2)
    [knell] = play.get(1).effects
    assert masks.brought_by_an_npc(knell).rounds == (None if npc else 1_000)


@pytest.mark.parametrize(
    ("name", "caster", "amounts"),
    [
        ("Hallow", "cleric", [4, -4]),
        ("Unhallow", "cleric", [-4, 4]),
        ("Hallow", "druid", []),
    ],
)
def test_only_a_clerics_hallowing_changes_turning(name, caster, amounts):
    play = playing(full_sheet(levels=levels(f"{caster} 9"), abilities=((Stat.WIS, 18),)))
    action = casting.option(play.table, play.get(1), name, shaping.NONE).build(None)
    perform(play, Use(action, (1,), A_GM, 1))
    ground = play.get(1).effects[0]
    assert [each.amount for each in ground.modifiers if each.stat is Stat.CHA_CHECK] == amounts
    assert "spell" not in ground.descriptors


def test_one_check_dispels_all_that_one_spell_left():
    play = playing(full_sheet(), full_sheet(2, "Bo"), faces=[FAIL, 11])
    assert lasting(cast(play, "Glitterdust", 2)).keys() == {"Glitterdust", "Blinded"}
    assert not cast(play, "Dispel magic", 2, by=2, choice="Area").effects


def test_a_caster_dispels_their_own_acid_arrow_with_no_check():
    play = with_bo(HIT, 1, 1)
    cast(play, "Acid arrow", 2)
    assert not cast(play, "Dispel magic", 2, choice="Targeted").effects


def test_what_a_spell_does_later_ends_when_the_spell_does():
    play = with_bo(FAIL)
    cast(play, "Entangle")
    play.put(ending.elapse(play.get(1), 70))
    assert lasting(use(play, "Entangle", 2)) == {"Entwined": 30}


def test_a_curse_and_a_wish_outlast_death_and_a_blessing_does_not():
    play = with_bo(HIT, FAIL)
    for name, choice in (("Bestow curse", "Wisdom"), ("Wish", "Inherent Strength"), ("Bless", None)):
        cast(play, name, 2, choice=choice)
    play.put(play.get(2).with_health(condition=InjuryState.DEAD))
    assert lasting(cast(play, "True resurrection", 2)).keys() == {"Cursed Wisdom", "Inherent Strength"}


@pytest.mark.parametrize(
    ("name", "monster"),
    [
        ("Baleful polymorph", "Treant"),
        ("Baleful polymorph", "Gray ooze"),
        ("Web", "Shadow"),
        ("Entangle", "Shadow"),
        ("Black tentacles", "Rat swarm"),
    ],
)
def test_some_bodies_give_a_spell_nothing_to_hold(name, monster):
    play = playing(full_sheet(), replace(monsters.find(monster), id=2))
    assert not cast(play, name, 2, choice="Toad" if "polymorph" in name else None).effects


def test_spell_immunity_covers_a_spell_for_each_four_levels():
    bo = cast(with_bo(), "Spell immunity", 2, level=8, choice="fireball, hold person")
    assert set(bo.effects[0].defenses.immune) == {"fireball", "hold person"}
    with pytest.raises(Refusal, match="at most 1"):
        cast(with_bo(), "Spell immunity", 2, level=7, choice="fireball, hold person")


@pytest.mark.parametrize(
    ("name", "feat", "idle"),
    [
        ("Holy word", "extend", True),
        ("Calm emotions", "extend", True),
        ("Heat metal", "extend", True),
        ("Bull's strength", "empower", True),
        ("Bull's strength", "extend", False),
        ("Acid arrow", "extend", False),
    ],
)
def test_metamagic_needs_dice_or_a_duration_to_work_on(name, feat, idle):
    action = spell_actions.action(spells.exact(name), 10, 15, choice=next(iter(offered(name)), None))
    assert metamagic.idle(action, {metamagic.Metamagic(feat)}) == [feat] * idle


def test_each_missile_picks_among_mirror_images():
    """Two images, then one: the first missile takes an image, and the second finds Bo."""
    play = with_bo(1, 3, 1, 4)
    cast(play, "Mirror image", by=2, level=3)
    bo = cast(play, "Magic missile", 2, level=3)
    assert (bo.effects[0].ward.points, bo.health.damage) == (1, 5)


@pytest.mark.parametrize(("defence", "faces"), [("Mirror image", (1, 2)), ("Blink", (50,))])
def test_a_spell_that_is_aimed_at_them_may_find_nobody(defence, faces):
    play = with_bo(*faces)
    cast(play, defence, by=2)
    assert lasting(cast(play, "Slow", 2)).keys() == {defence}


def test_silence_keeps_out_all_of_a_shout():
    play = with_bo()
    cast(play, "Silence", 2, choice="On a place or an ally")
    assert lasting(cast(play, "Shout", 2)).keys() == {"Silenced"}


def test_call_lightning_at_nobody_keeps_all_its_bolts():
    [storm] = cast(with_bo(), "Call lightning", level=7, choice="Indoors").effects
    assert storm.triggers[0].uses == 7


@pytest.mark.parametrize(("level", "bonuses"), [(7, None), (8, [11, 6]), (15, [16, 11, 6])])
def test_a_spiritual_weapon_has_the_attacks_of_its_casters_base_attack(level, bonuses):
    """A cleric's base attack is +5, +6 and +11 at those levels, and DC 17 means +5 from Wisdom."""
    ana = cast(with_bo(), "Spiritual weapon", level=level, dc=17, choice="Longsword")
    full = [each.triggers[0].action for each in ana.effects if "full" in each.name]
    assert [[roll.attack.bonuses[0] for roll in each.attack_rolls] for each in full] == ([bonuses] if bonuses else [])


@pytest.mark.parametrize(
    ("defence", "choice", "save", "damage"),
    [("Fire shield", "Chill", SAVE, 0), ("Fire shield", "Chill", FAIL, 10), ("Blink", None, FAIL, 10)],
)
def test_what_is_left_of_a_fireball_of_20(defence, choice, save, damage):
    play = with_bo(*[4] * 5, save)
    cast(play, defence, by=2, choice=choice)
    assert cast(play, "Fireball", 2, level=5).health.damage == damage


@pytest.mark.parametrize(("choice", "faces", "left"), [("Targeted", [11], set()), ("Area", [], {"Globe"})])
def test_only_a_targeted_dispel_reaches_a_globe_and_nothing_inside_it(choice, faces, left):
    play = with_bo(*faces)
    for name in ("Mage armor", "Globe of invulnerability"):
        cast(play, name, 2, by=2)
    after = cast(play, "Dispel magic", 2, choice=choice)
    assert {each.name.split()[0] for each in after.effects} == {"Mage", *left}


@pytest.mark.parametrize(("caster", "laughs"), [("fey", True), ("humanoid", False)])
def test_a_joke_is_easier_to_resist_from_another_type(caster, laughs):
    play = playing(full_sheet(creature_type=caster), full_sheet(2, "Bo", creature_type="fey"), faces=[12])
    assert bool(cast(play, "Hideous laughter", 2).effects) == laughs


def test_restoration_saves_the_levels_that_energy_drain_would_take():
    play = with_bo(HIT, 1, 1)
    cast(play, "Energy drain", 2)
    assert not cast(play, "Restoration", 2).effects


def test_only_the_negative_levels_that_remain_can_cost_a_level():
    play = with_bo(HIT, 1, 1, FAIL)
    bo = cast(play, "Energy drain", 2)
    bo = play.put(bo.with_health(losses=(("negative levels", 1),)))
    assert ending.run_out(play, bo, DAY).levels.level == 9


def test_a_delayed_poison_takes_its_course_when_the_spell_ends():
    play = with_bo(HIT, FAIL, 4, SAVE)
    cast(play, "Delay poison", 2, level=3)
    assert not cast(play, "Poison", 2).health.losses
    assert not ending.run_out(play, play.get(2), 50).health.losses
    assert ending.run_out(play, play.get(2), 1_800).health.lost("con") == 4


def test_another_spell_loses_the_touches_that_chill_touch_has_left():
    play = with_bo(HIT, 1, SAVE)
    cast(play, "Chill touch", 2)
    assert "Chill touch" in lasting(play.get(1))
    assert lasting(cast(play, "Shield")).keys() == {"Shield"}


@pytest.mark.parametrize(("name", "stays"), [("Feeblemind", False), ("Flesh to stone", False), ("Insanity", True)])
def test_break_enchantment_ends_the_undispellable_only_up_to_fifth_level_or_stone(name, stays):
    play = with_bo(FAIL)
    cast(play, name, 2)
    assert bool(cast(play, "Break enchantment", 2).effects) == stays


def test_spell_resistance_does_not_keep_anyone_dead():
    play = with_bo(levels=levels("monk 13"), health=Health(condition=InjuryState.DEAD))
    assert not cast(play, "Raise dead", 2).dead


@pytest.mark.parametrize(("fighting", "charmed"), [(False, True), (True, False)])
def test_a_foe_in_a_fight_saves_against_a_charm_at_plus_5(fighting, charmed):
    play = with_bo(*[20, 1] * fighting, 10, npc=True)
    if fighting:
        turns.start(play, gm=1)
    assert bool(cast(play, "Charm person", 2).effects) == charmed


def test_a_shadow_winks_out_in_antimagic():
    play = playing(full_sheet(), replace(monsters.find("Shadow"), id=2))
    cast(play, "Antimagic field")
    assert lasting(use(play, "Take into the field", 2)).keys() == {"Winked out"}


@pytest.mark.parametrize("name", ["Wall of fire", "Wall of ice", "Symbol of fear", "Flaming sphere", "Alarm"])
def test_a_dispelling_of_its_caster_does_not_reach_a_spell_that_is_elsewhere(name):
    play = with_bo(*[SAVE] * 4)
    cast(play, name)
    distant = lasting(play.get(1))
    cast(play, "Expeditious retreat")
    cast(play, "Produce flame")
    assert distant and lasting(cast(play, "Dispel magic", 1, by=2, choice="Targeted")) == distant


def test_antimagic_on_its_caster_does_not_suppress_a_wall():
    play = with_bo()
    cast(play, "Wall of thorns")
    assert not any(each.suppressed for each in cast(play, "Antimagic field", 1).effects)


@pytest.mark.parametrize("name", ["Polymorph", "Shapechange"])
def test_no_form_has_a_template(name):
    forms = set(offered(name))
    assert "Troll" in forms and forms.isdisjoint({"Celestial Charger", "Ogre Zombie", "Wolf Skeleton", "Demilich"})
    assert not any(each.startswith("Were") for each in forms)


@pytest.mark.parametrize(("tactics", "kept"), [((), False), ((Tactic.OPPORTUNITY,), True)])
def test_an_attack_ends_concentration_unless_it_is_one_of_opportunity(tactics, kept):
    play = facing(monsters.find("Ogre"), 1)
    cast(play, "Detect magic")
    attack(play, tactics=tactics)
    turns.settle(play)
    assert bool(play.get(1).effects) == kept


def test_a_summoned_stalker_is_invisible():
    play = with_bo()
    cast(play, "Summon monster VII", choice="Invisible Stalker", level=13)
    assert "Natural invisibility" in lasting(play.table.characters[-1])


def test_a_defined_spell_may_add_to_a_weapons_damage():
    assert "[weapon deals 1d6 fire]" in defining.read("X: wizard 3; [weapon deals 1d6 fire] 1 round").line


@pytest.mark.parametrize("name", ["Inflict light wounds", "Enervation", "Slay living"])
@pytest.mark.parametrize(("face", "left"), [(FAIL, 12), (HIT, 11)])
def test_a_scarab_spends_nothing_on_a_miss(name, face, left):
    scarab = replace(prices.listed("scarab of protection"), equipped=True)
    play = then(with_bo(items=(scarab,), ac=ArmorClass(15, 15, 15)), face)
    bo = cast(play, name, 2)
    assert bo.health == Health() and not bo.effects and spending.charges_in(bo.items[0]) == left
