"""Text as people type it, turned into the rules' values or refused with the cause."""
