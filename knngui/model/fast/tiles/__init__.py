"""Tiles: groups of nearby queries, which share the work of ruling out points that are too far.

A tile's candidates are the points that are not yet ruled out for it. A point is dropped only if k
others are clearly nearer to every query of the tile, so no voter of the plain rule is ever lost.

Start at `candidates`. It keeps its tiles in `batches`, compares points by `bounds` on their
`scores`, and finds the k-th score by `selection`. `strips` is a short cut to the first candidates.
"""
