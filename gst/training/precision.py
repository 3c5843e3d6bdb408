"""Whether half precision pays on this CPU. Without its instructions it is many times slower."""

import torch


def cpu_has_bfloat16() -> bool:
    # PyTorch has no public test for this, so its absence must do no harm.
    return bool(getattr(torch.cpu, "_is_avx512_bf16_supported", bool)())
