"""Training. With HiSAN's network, the only code that imports PyTorch."""
