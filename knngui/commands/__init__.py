"""The commands, such as `knngui report`, and the code that they share.

Each command is a module with a function `run(options)`, which takes the parsed command line.
"""
