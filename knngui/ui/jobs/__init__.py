"""Runs computations, called jobs, away from the GUI thread, so that the window never freezes.

Start at `runner`. It has a `slot` for each named job, which starts a `run` for the newest request.
`pacing` says when, and `detail` says how fine a moving picture is.
"""
