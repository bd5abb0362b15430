"""Monsters' powers: those that are used, those that ride on an attack, and those that go off by themselves."""
