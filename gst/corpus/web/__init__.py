"""Fetching feeds and pages politely, from servers that are not trusted."""
