"""Scoring compressions against references."""
