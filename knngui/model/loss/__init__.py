"""Loss and risk: splitting the data, regression, and no free lunch."""
