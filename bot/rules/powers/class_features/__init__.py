"""Class features that are used, such as rage, songs and turning."""
