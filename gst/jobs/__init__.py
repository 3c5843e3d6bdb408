"""Work on many units: what a worker does, and where it runs."""
