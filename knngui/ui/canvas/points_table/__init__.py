"""The widgets of the table in which points are typed."""
