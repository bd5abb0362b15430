"""Trip, grapple and the other manoeuvres."""
