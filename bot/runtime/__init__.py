"""The Discord client and the process that runs it."""
