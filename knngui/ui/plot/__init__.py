"""What a view draws, as plain values: a page, its plots and their marks."""
