"""The k-NN rule, its two estimators, and the measuring of their errors. Start with plain.py."""
