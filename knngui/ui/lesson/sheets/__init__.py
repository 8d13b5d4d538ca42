"""Sheets of exercises and their answer keys, as PDF files with upright pages."""
