"""Exact chances, found by driving the rules themselves through every result of every die."""
