"""Turns, and the effects that they time."""
