"""Whatever is used by name, bar spells. Each kind has its package, and what they share is here."""
