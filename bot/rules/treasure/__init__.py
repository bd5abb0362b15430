"""Purses and belongings."""
