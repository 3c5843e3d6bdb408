"""Drop-me-not rules (Nomoto 2009, section 5)."""

from gst.rules.loading import load_rules

__all__ = ["load_rules"]
