"""What the `knngui` command adds to a window: a memory, a safety net and a clean way out."""
