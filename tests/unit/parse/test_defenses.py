import pytest

from bot.core.refusal import Refusal
from bot.model.defenses import Defenses, Reduction, Regeneration, Trait, clauses
from bot.parse.creature_types import granted
from bot.parse.defenses import defenses, stated


def test_the_options_own_example():
    assert defenses(
        "DR 5/silver; resist fire 10, cold 5; immune poison; vulnerable cold; regeneration 5 (fire, acid); "
        "fast healing 2; evasion; diehard"
    ) == Defenses(
        reductions=(Reduction(5, (("silver",),)),),
        resist=(("fire", 10), ("cold", 5)),
        immune=("poison",),
        vulnerable=("cold",),
        regeneration=Regeneration(5, (("fire",), ("acid",))),
        fast_healing=2,
        traits=(Trait.EVASION, Trait.DIEHARD),
    )
    assert defenses(" None ") == Defenses()


@pytest.mark.parametrize("read", [defenses, stated])
@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("damage reduction 10/cold iron and good", "DR 10/cold iron and good"),
        ("dr10 / Cold-Iron OR holy", "DR 10/cold iron or good"),
        ("DR 5/-, DR 10/+1, 15/+6", "DR 5/—; DR 10/magic; DR 15/epic"),
        ("DR: 5", "DR 5/—"),
        ("Damage Reduction (2/–)", "DR 2/—"),
        ("DR 4/ Immune fire", "DR 4/—; immune fire"),
        ("DR 5/good & silvered resist fire 5", "DR 5/good and silver; resist fire 5"),
        ("resistance to acid 10, cold 10, and fire 10", "resist acid 10, cold 10, fire 10"),
        ("fire resistance 10, cold resist 5", "resist fire 10, cold 5"),
        ("acid, cold, and electricity resistance 5", "resist acid 5, cold 5, electricity 5"),
        ("Resist: cold and fire 5, 10 lightning", "resist cold 5, fire 5, electricity 10"),
        ("resist fire 5; resist fire 10", "resist fire 10"),
        ("immunity to fire and poison, vulnerability to cold", "immune fire, poison; vulnerable cold"),
        ("immune fire, cold resistance 10", "immune fire; resist cold 10"),
        ("fire and cold immunity, acid vulnerability", "immune fire, cold; vulnerable acid"),
        ("immune to crits and mind-affecting effects", "immune critical hits, mind-affecting"),
        ("Weaknesses vulnerability to fire", "vulnerable fire"),
        ("regeneration 5 (acid or fire)", "regeneration 5 (acid, fire)"),
        ("regen 5 (fire and acid)", "regeneration 5 (fire, acid)"),
        ("regeneration 5/good and silver", "regeneration 5 (good and silver)"),
        ("Regeneration 40 (-)", "regeneration 40 (—)"),
        ("Fast Healing 2 (Ex), Improved Evasion and Die Hard", "fast healing 2; improved evasion; diehard"),
        ("half damage from slashing and piercing", "half from slashing, piercing"),
        ("healed by fire (1 per 3), negative energy", "healed by fire (1 per 3), negative"),
        ("fire subtype", "immune fire; vulnerable cold"),
    ],
)
def test_what_people_write(read, typed, meant):
    found = read(typed)
    assert ("; ".join(clauses(found)), found.unapplied) == (meant, ())


@pytest.mark.parametrize("read", [defenses, stated])
@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("immune to flanking, aging and drowning", "immune to flanking, aging, drowning"),
        ("Hardness 5", "hardness 5"),
        ("fast healing 2 (in water)", "fast healing 2 (in water)"),
        ("immune fire (while raging)", "immune to fire (while raging)"),
    ],
)
def test_real_defences_with_no_rule_are_noted(read, typed, note):
    assert read(typed) == Defenses(unapplied=(note,))


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("DR 5/sliver", "“sliver”.*DR 5/silver"),
        ("immune fire, banana", "“banana”"),
        ("darkvision 60 ft.", "“darkvision"),
        ("resist fire", "resist fire 10"),
        ("fire", "immune fire"),
        ("resist poison 5", "“poison”"),
        ("regeneration 5", r"\(fire, acid\).*\(—\)"),
        ("DR 5000/magic", "5000"),
        ("DR 5/silver, good", "“good”"),
        ("evasion; immune", "“immune"),
        (" ; ", "none"),
    ],
)
def test_what_is_typed_wrongly_is_named(typed, cause):
    with pytest.raises(Refusal, match=cause):
        defenses(typed)


@pytest.mark.parametrize(
    ("line", "applied", "notes"),
    [
        ("Darkvision 60 ft., immunity to fire, low-light vision, scent", ["immune fire"], ()),
        ("immunity to fire, scent, poison", ["immune fire"], ("immune to poison (if that list runs so far)",)),
        ("claws overcome DR 5/magic", [], ("claws overcome dr 5/magic",)),
        ("immunity to acid, rust, and cold, scent", ["immune acid, cold"], ("immune to rust",)),
        ("Immune rust, fire, webs; Senses scent", ["immune fire"], ("immune to rust, webs",)),
        ("DR 10/jade, tongues", [], ("DR 10/jade",)),
        ("DR 10/silver in hybrid form", [], ("DR 10/silver in hybrid form",)),
        ("regeneration 5, scent", [], ("regeneration 5 (what overcomes it is not stated)",)),
        ("spell resistance 15 vulnerability to sunlight", ["SR 15"], ("vulnerable to sunlight",)),
        ("resistance to charm, resistant to blows", [], ("resist charm", "resist blows")),
    ],
)
def test_a_stat_blocks_line(line, applied, notes):
    assert (clauses(stated(line)), stated(line).unapplied) == (applied, notes)


def test_undead_traits():
    undead = defenses("undead traits")
    assert undead == granted("undead") and undead.healed_by == (("negative", 1),)
    assert {"physical ability damage", "ability drain", "energy drain", "poison", "nonlethal"} < set(undead.immune)
    assert "ability damage" not in undead.immune and "ability damage" in granted("construct").immune


def test_a_swarm_goes_by_its_size():
    tiny, fine = granted("animal", ["swarm"], "tiny"), granted("animal", ["swarm"], "fine")
    assert (tiny.halves, tiny.vulnerable) == (("slashing", "piercing"), ("area",))
    assert "weapon damage" in fine.immune and "weapon damage" not in tiny.immune
    assert defenses("tiny swarm traits") == tiny and "size" in defenses("swarm traits").unapplied[0]
