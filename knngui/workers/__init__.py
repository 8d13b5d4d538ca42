"""Processes that compute the live picture, free of the lock that the window holds as it paints."""
