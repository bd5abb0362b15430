"""Names and figures from the 3.5 System Reference Document, under the Open Game License 1.0a (OGL.txt)."""
