"""Characters from text written for other readers."""
