"""Spells: what each does, and the slots that pay for them."""
