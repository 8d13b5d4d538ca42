"""A known distribution P: the Bayes error, and how near k-NN comes to it."""
