"""The second step of reading a table: from rows of text cells to columns under a header."""
