"""The curse of dimensionality: why near neighbours are hard to find in many dimensions."""
