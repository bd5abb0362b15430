"""Limits, names, money and dice: what every other layer is built from."""
