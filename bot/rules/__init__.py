"""The game: (table, action, dice) → (new table, events), with no Discord, SQL, clock or global random."""
