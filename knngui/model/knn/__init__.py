"""The k-NN rule and its two estimators: what a student reads."""
