"""SQLite: the connections, and the queries for play and for housekeeping."""
