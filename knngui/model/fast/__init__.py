"""Fast ways to the same answers as the plain rule in `model/knn/plain.py`.

Most of them share one idea. A cheap score rules out the points that are clearly too far away.
Wherever the scores are too close to tell, the plain rule decides. So only the time changes.

Where to start:

- `neighbours` is the search for the k nearest points. It takes its `shortlists` from `tiles`,
  `cells`, `scan` (with `rough` and `one_hot`) or `sums`, whichever suits the data.
- `regions` finds the answer at every pixel of a picture.
- `every_k` and `counting` give the answers for all k at once.
- `copies` merges equal points, and `windows` does regression on a line.

A query is a place at which an answer is wanted. Docstrings give an array's shape in brackets:
"points (n, d)" has a row for each of n points, and a column for each of d axes.
"""
