"""What a weapon's name says about it. Lines are read and written against this, so the two cannot drift apart."""
