"""Items that are used, and what magic weapons add to an attack."""
