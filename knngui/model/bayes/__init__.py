"""A known distribution P: the Bayes error, and how near k-NN comes to it.

P(x, y) says how points x and their labels y are drawn. The posterior P(y|x) is the chance of each
class at a place. The Bayes classifier answers the likeliest class. Its error, the Bayes error, is
the least that any classifier can have. A classifier's risk is its error on new draws.
"""
