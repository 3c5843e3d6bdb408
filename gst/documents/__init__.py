"""Document formats: each finds the prose in a file, and puts its compression back."""
