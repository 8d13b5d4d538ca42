"""Loss and risk: splitting the data, regression, and no free lunch.

A loss is the cost of one answer, and the risk is the mean loss on new data. "No free lunch" says
that no method of learning is best on all possible data.
"""
