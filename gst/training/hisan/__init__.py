"""HiSAN (Kamigaito et al. 2018) in PyTorch: the network, its training and its GPU path."""
