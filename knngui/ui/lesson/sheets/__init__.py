"""Sheets of exercises and their keys: two layouts of the lesson's PDF, on upright pages."""
