"""A table whose columns remember how they are written, and the task that their roles make of it.

A `Table` holds every `Column` of a file, each with its `Notation`. `Roles` say which columns are
the features and the label, and `task_of` gives what k-NN is given. All later input, such as a typed
query or a test file, is read by the same columns.
"""
