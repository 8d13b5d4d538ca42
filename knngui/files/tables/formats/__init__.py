"""The first step of reading a table: from a file's bytes to rows of text cells."""
