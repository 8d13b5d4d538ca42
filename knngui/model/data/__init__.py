"""The mathematics for real tables: what their columns do, and how to show their rows."""
