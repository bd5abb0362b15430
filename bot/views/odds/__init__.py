"""Odds and forecasts, as cards and charts."""
