"""Suggests what each column of a table is for: a feature, the label, an id, a split, or unused."""
