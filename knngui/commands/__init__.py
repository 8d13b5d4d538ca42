"""The commands, a module each with a `run(options)`, and what they share."""
