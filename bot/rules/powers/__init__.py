"""Whatever is used by name, bar spells.

- Manoeuvres: `manoeuvres` offers them, and `contests` and `wrestling` carry them out. Skills are in `checks`.
- Class features: `features`, with `turning`, `songs`, `mending` (lay on hands) and `forms` (wild shape).
- Monsters: `innate` reads their powers. `monster_powers` offers some, `special_attacks` adds some to attacks, and
  `reactions` sets off the rest.
- Items: `item_powers`, with `spell_items` for potions, scrolls, wands and staffs. `weapon_properties` works on attacks.
- Effects that offer a use: `granted`.
"""
