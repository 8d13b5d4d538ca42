"""The exact answer at every pixel of a grid, in time that follows the length of the boundaries.

Start at `picture`. It cuts the `grid` into tiles and tries `settling` each of them, by bounds on
the classes' `totals`. What no bound settles goes to the rule by way of `close_calls`.

Shapes are written with t for tiles, f for the boxes that each is cut into, and c for candidates.
"""
