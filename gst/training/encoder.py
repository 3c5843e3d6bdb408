"""The pretrained encoder that the parser and HiSAN build on.

It is a BERT, written out so that it exports to a small ONNX graph whose weights can be read back.
"""

import torch
from torch import Tensor, nn
from torch.nn import functional

from gst.parsing.pieces import CASE_TYPES, MAX_PIECES

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
WIDTH = 384
_HEADS = 12
_LAYERS = 6
_VOCABULARY = 30_522


class _Layer(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.query_key_value = nn.Linear(WIDTH, 3 * WIDTH)
        self.attended = nn.Linear(WIDTH, WIDTH)
        self.attended_norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.expand = nn.Linear(WIDTH, 4 * WIDTH)
        self.contract = nn.Linear(4 * WIDTH, WIDTH)
        self.output_norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.dropout = nn.Dropout(dropout)

    def forward(self, states: Tensor, padding: Tensor | None) -> Tensor:
        batch = states.shape[0]
        projected = self.query_key_value(states).view(batch, -1, 3 * _HEADS, WIDTH // _HEADS)
        query, key, value = projected.transpose(1, 2).split(_HEADS, dim=1)
        scores = query @ key.transpose(2, 3) * (WIDTH // _HEADS) ** -0.5
        if padding is not None:
            scores = scores.masked_fill(padding[:, None, None], -1e4)
        attended = (scores.softmax(-1) @ value).transpose(1, 2).reshape(batch, -1, WIDTH)
        states = self.attended_norm(states + self.dropout(self.attended(attended)))
        update = self.contract(functional.gelu(self.expand(states)))
        output: Tensor = self.output_norm(states + self.dropout(update))
        return output


class Encoder(nn.Module):
    def __init__(self, dropout: float = 0.1) -> None:
        super().__init__()
        self.pieces = nn.Embedding(_VOCABULARY, WIDTH).requires_grad_(False)
        self.positions = nn.Embedding(MAX_PIECES, WIDTH)
        self.cases = nn.Embedding(CASE_TYPES, WIDTH)
        self.norm = nn.LayerNorm(WIDTH, eps=1e-12)
        self.dropout = nn.Dropout(dropout)
        self.layers = nn.ModuleList(_Layer(dropout) for _ in range(_LAYERS))

    def forward(
        self, ids: Tensor, cases: Tensor, starts: Tensor, padding: Tensor | None = None
    ) -> Tensor:
        """The state of each word's first piece, the root's first: [batch, 1 + words, WIDTH].

        The arguments are the fields of ``Pieces``; ``padding`` is true where ``ids`` is padded.
        """
        positions = self.positions(torch.arange(ids.shape[1], device=ids.device))
        states: Tensor = self.dropout(self.norm(self.pieces(ids) + positions + self.cases(cases)))
        for layer in self.layers:
            states = layer(states, padding)
        return states.gather(1, starts[..., None].expand(-1, -1, WIDTH))


def pretrained_encoder() -> tuple[Encoder, list[str]]:
    """Download the pretrained weights and their vocabulary."""
    from transformers import AutoModel, AutoTokenizer

    source = AutoModel.from_pretrained(PRETRAINED).state_dict()
    weights = {
        "pieces.weight": source["embeddings.word_embeddings.weight"],
        "positions.weight": source["embeddings.position_embeddings.weight"],
        "cases.weight": source["embeddings.token_type_embeddings.weight"][[0] * CASE_TYPES],
    }
    names = {
        "query_key_value": [f"attention.self.{part}" for part in ("query", "key", "value")],
        "attended": ["attention.output.dense"],
        "attended_norm": ["attention.output.LayerNorm"],
        "expand": ["intermediate.dense"],
        "contract": ["output.dense"],
        "output_norm": ["output.LayerNorm"],
    }
    for kind in ("weight", "bias"):
        weights[f"norm.{kind}"] = source[f"embeddings.LayerNorm.{kind}"]
        for layer in range(_LAYERS):
            for ours, theirs in names.items():
                parts = [source[f"encoder.layer.{layer}.{name}.{kind}"] for name in theirs]
                weights[f"layers.{layer}.{ours}.{kind}"] = torch.cat(parts)
    encoder = Encoder()
    encoder.load_state_dict(weights)
    vocabulary = AutoTokenizer.from_pretrained(PRETRAINED).get_vocab()
    return encoder, sorted(vocabulary, key=vocabulary.__getitem__)
