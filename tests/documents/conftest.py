import pytest

from gst.documents.encoding import split_lines
from gst.documents.formats import FORMATS
from gst.documents.interface import ReadOptions
from gst.prose import Compression, Edit


class Document:
    """A format's reader without the engine: the test says what is cut.

    A cut is a phrase to delete, or a phrase and its replacement, wherever a passage has it.
    """

    def __init__(self, format_name, source, **options):
        read = FORMATS[format_name].load_reader()
        self.units = list(read(split_lines(source), ReadOptions("sample", **options)))
        self._found = [(unit, unit.passages()) for unit in self.units]
        self.passages = [passage for _, passages in self._found for passage in passages]
        self.texts = [passage.prose.text for passage in self.passages]

    def cut(self, *cuts):
        assert all(any(_edits(text, [cut]) for text in self.texts) for cut in cuts)
        return "".join(
            unit.render(passages, _compressions(passages, cuts)) for unit, passages in self._found
        )

    def notices(self, *cuts):
        return [
            notice
            for unit, passages in self._found
            for notice in unit.notices(passages, _compressions(passages, cuts))
        ]

    def accepts(self, *cuts):
        proses = [passage.prose for passage in self.passages if passage.prose.accept]
        return all(prose.accept(_edits(prose.text, cuts)) for prose in proses)

    @property
    def kept(self):
        """The words that the passages ask to keep."""
        proses = [passage.prose for passage in self.passages]
        spans = (prose.text[start:end] for prose in proses for start, end in prose.keep)
        return [span for span in spans if span.strip()]


def _edits(text, cuts):
    pairs = [(cut, "") if isinstance(cut, str) else cut for cut in cuts]
    return sorted(
        Edit(text.index(old), text.index(old) + len(old), new) for old, new in pairs if old in text
    )


def _compressions(passages, cuts):
    texts = [passage.prose.text for passage in passages]
    return [Compression.from_edits(text, _edits(text, cuts)) for text in texts]


@pytest.fixture(scope="session")
def document():
    return Document
