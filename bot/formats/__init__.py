"""Upgrades from each released format to the next, for tables, undo records, log entries and exports."""
