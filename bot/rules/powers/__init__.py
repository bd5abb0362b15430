"""Whatever is used by name, bar spells: class features, manoeuvres, and the powers of monsters, items and effects."""
