"""Nearby queries form a tile, and share the work of ruling out points that are too far away."""
