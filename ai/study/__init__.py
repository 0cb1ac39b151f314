"""Learning one scenario by playing it: what its positions are worth, and which options pay."""
