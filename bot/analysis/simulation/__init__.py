"""How a fight is likely to go, found by playing it many times on a copy of the table."""
