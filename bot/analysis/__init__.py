"""Chances, found by running the rules themselves."""
