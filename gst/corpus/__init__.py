"""Pairs of a sentence and its compressions: reading, aligning and collecting them."""
