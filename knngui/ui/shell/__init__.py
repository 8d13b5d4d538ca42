"""The window and its start-up: the only part that sees all the others."""
