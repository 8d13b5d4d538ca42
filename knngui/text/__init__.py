"""Results as plain text, JSON and LaTeX, for the commands and for the clipboard."""
