"""What every feature's commands use."""
