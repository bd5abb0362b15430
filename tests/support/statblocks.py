"""One made-up creature in each layout of stat block: 61 hp, Fort +9, initiative −1, 7d8, DR 5/cold iron."""

BLOCKS = {
    "srd": """Bog Lurker
Large Aberration (Aquatic)
Hit Dice: 7d8+30 (61 hp)
Initiative: –1
Speed: 20 ft. (4 squares)
Full Attack: 2 claws +8 melee (1d6+4)
Special Qualities: Damage reduction 5/cold iron, darkvision 60 ft.
Saves: Fort +9 (+13 against poison), Ref +1, Will +5
Abilities: Str 19, Dex 8, Con 18, Int 4, Wis 11, Cha 6
Feats: Great Fortitude, Toughness
Challenge Rating: 5""",
    "hit dice in brackets": """Bog Lurker CR 5
XP 1,600
N Large aberration (aquatic)
Init –1; Senses darkvision 60 ft.
DEFENSE
AC 16, touch 8, flat-footed 16
hp 61 (7d8+30)
Fort +9, Ref +1, Will +5
DR 5/cold iron
TACTICS
Base Statistics When dry, its statistics are hp 40 (7d8+9); Fort +6""",
    "HD count": """BOG LURKER CR 5
N Large aberration (aquatic)
Init −1; Senses Listen +4, Spot +4
AC 16, touch 8, flat-footed 16
hp 61 (7 HD); DR 5/cold iron
Fort +9, Ref +1, Will +5""",
}
