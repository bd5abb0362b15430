"""Between a command and the store: locks, commits, permissions and housekeeping."""
