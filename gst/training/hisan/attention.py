"""Dependency chains as attention (sections 3.2.1 and 3.2.2). Position 0 is the root."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

_IMPOSSIBLE = -1e9


class ParentAttention(nn.Module):
    def __init__(self, state_width: int, width: int) -> None:
        super().__init__()
        self.parent = nn.Linear(state_width, width, bias=False)  # U_a
        self.child = nn.Linear(state_width, width, bias=False)  # W_a
        self.score = nn.Linear(width, 1, bias=False)  # v_a

    def forward(self, states: Tensor, present: Tensor) -> Tensor:
        """log α_1 [batch, child, parent]. ``present`` is false at padding."""
        pairs = torch.tanh(self.parent(states)[:, None] + self.child(states)[:, :, None])
        scores: Tensor = self.score(pairs)[..., 0].float()  # Eq. 8
        places = torch.arange(states.shape[1], device=states.device)
        child, parent = places[:, None], places[None]
        # Eq. 10: the root, and only the root, is its own parent.
        allowed = ((child == 0) == (child == parent)) & present[:, None]
        return scores.masked_fill(~allowed, _IMPOSSIBLE).log_softmax(-1)  # Eq. 7


def recursive_attention(parents: Tensor, states: Tensor, lengths: Sequence[int]) -> Tensor:
    """γ [batch, word, chain length, state], from α_1 [batch, child, parent].

    Eq. 9 makes α_d the d-th power of α_1, so Eq. 11 is α_1 applied d times to the states.
    """
    chains = [states]
    for _ in range(max(lengths)):
        chains.append(parents @ chains[-1])
    return torch.stack([chains[length] for length in lengths], dim=2)
