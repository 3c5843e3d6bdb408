"""Text to dependency trees."""

from functools import cache
from os import PathLike

from gst.errors import OptionError
from gst.parsing.interface import Parser


@cache
def load_parser(
    name: str = "builtin", lang: str = "en", stanza_dir: str | PathLike[str] | None = None
) -> Parser:
    if name == "stanza":
        from gst.parsing.stanza import StanzaParser

        return StanzaParser(lang, stanza_dir)
    if name != "builtin":
        raise OptionError(f"unknown parser {name!r}; choose 'builtin' or 'stanza'")
    if lang != "en":
        raise OptionError(
            f"the built-in parser reads only English; for {lang!r} use --parser stanza"
        )
    from gst.parsing.builtin import BuiltinParser

    return BuiltinParser()
