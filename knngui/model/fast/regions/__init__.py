"""The exact answer at every pixel of a grid, in time that follows the length of the boundaries.

Most pixels lie deep inside a region, so a whole rectangle of them, a tile, can be filled at once.
A tile is filled only when bounds prove that the plain rule gives one answer all over it.

Start at `picture`. It cuts the `grid` into tiles and tries `settling` each of them, by bounds on
the classes' `totals`. What no bound settles goes to the rule by way of `close_calls`.

Shapes are written with t for tiles, f for the boxes that each is cut into, and c for a tile's
candidates, which are the points that may be among the k nearest somewhere in it.
"""
