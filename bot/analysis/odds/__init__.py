"""Exact chances, found by driving the rules through every result of every die."""
