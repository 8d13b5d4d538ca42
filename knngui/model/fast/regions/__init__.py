"""The exact answer at every pixel of a grid, in time that follows the length of the boundaries."""
