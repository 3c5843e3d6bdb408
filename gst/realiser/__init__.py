"""From a choice of words back to text: slices of the source, with their punctuation mended."""
