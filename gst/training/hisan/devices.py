"""Where a network runs, and in what precision."""

import torch
from torch import nn

from gst.errors import ModelError, OptionError
from gst.training.hisan.network import Network
from gst.training.precision import cpu_has_bfloat16


def choose_device(name: str) -> torch.device:
    """For "auto", the GPU if there is one."""
    if name != "cpu" and torch.cuda.is_available():
        return torch.device("cuda")
    if name != "cuda":
        return torch.device("cpu")
    if torch.backends.cuda.is_built():  # type: ignore[no-untyped-call]
        remedy = "install NVIDIA's driver and check that nvidia-smi lists one"
    else:
        remedy = "this PyTorch has no CUDA, so install a build that has (see pytorch.org)"
    raise OptionError(f"--device cuda found no GPU: {remedy}, or use --device cpu")


def move(network: Network, device: torch.device) -> Network:
    try:
        return network.to(device)
    except torch.OutOfMemoryError as error:
        raise ModelError("the GPU has too little free memory; use --device cpu") from error


def device_of(module: nn.Module) -> torch.device:
    return next(module.parameters()).device


def half_type(device: torch.device) -> torch.dtype:
    """bfloat16 needs no loss scaling, but GPUs before Ampere only emulate it."""
    old = device.type == "cuda" and not torch.cuda.is_bf16_supported(including_emulation=False)
    return torch.float16 if old else torch.bfloat16


def mixed_precision(network: Network) -> torch.autocast:
    """Always on a GPU. On a CPU it pays only for a transformer, with instructions made for it."""
    device = device_of(network)
    pays = device.type == "cuda" or (network.architecture.pretrained and cpu_has_bfloat16())
    return torch.autocast(device.type, half_type(device), enabled=pays)
