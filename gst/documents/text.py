"""Plain text: its paragraphs and lines, as units of work."""

from gst.documents.interface import Passage, Scope


def find_passages(text: str, line: int = 1, scope: Scope = "sentence") -> list[Passage]:
    """The prose in a string of plain text, such as a table's cell, which starts on ``line``."""
    from gst.documents.excerpt import Excerpt
    from gst.prose import Prose

    excerpt = Excerpt(text)
    excerpt.add_text(0, len(text))
    return [Passage(Prose(excerpt.text), excerpt, line)] if text.strip() else []
