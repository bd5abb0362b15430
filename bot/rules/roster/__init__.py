"""Who is at the table, and what a GM may set outright."""
