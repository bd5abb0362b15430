"""What is stored. Values only: the rules that change them are in `bot.rules`."""
