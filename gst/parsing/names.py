"""A name heads the words that describe it, as the treebank's guidelines say.

The network follows the guidelines only part of the time, and a name that hangs under "striker" or
"Inc." can never be kept without that word.
"""

from dataclasses import replace

from gst.sentence import Token

_COMPANY_SUFFIXES = {"inc", "corp", "ltd", "plc", "llc"}
_MODIFIERS = {"amod", "compound", "nummod", "nmod:desc"}


def rehead_names(tokens: list[Token]) -> None:
    for index in range(1, len(tokens)):
        token, previous = tokens[index], tokens[index - 1]
        if token.deprel == "appos" and token.head == index - 1 and token.upos == "PROPN":
            children = [(i, t) for i, t in enumerate(tokens) if t.head == index - 1]
            if previous.xpos == "NN" and not any(
                t.deprel in ("det", "nmod:poss") for _, t in children
            ):
                own = [i for i, t in children if i < index and t.deprel in _MODIFIERS]
                _swap(tokens, index - 1, index, own)
        elif previous.head == index and previous.deprel == "compound":
            if token.form.lower().rstrip(".") in _COMPANY_SUFFIXES:
                _swap(tokens, index, index - 1, [])


def _swap(tokens: list[Token], describer: int, name: int, own_children: list[int]) -> None:
    old = tokens[describer]
    for index, token in enumerate(tokens):
        if token.head == describer and index not in own_children:
            tokens[index] = replace(token, head=name)
    tokens[name] = replace(tokens[name], head=old.head, deprel=old.deprel)
    tokens[describer] = replace(old, head=name, deprel="nmod:desc")
