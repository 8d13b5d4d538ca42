"""The curse of dimensionality."""
