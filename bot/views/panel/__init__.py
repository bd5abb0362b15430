"""The private panel on which a turn is played by presses."""
