"""Tables of data: their columns, what each column is used for, and the task that k-NN is given.

A `Table` holds every `Column` of a file. Each column has a `Notation`, which says how its cells are
written. `Roles` say which columns are the features and the label, and `task_of` gives what k-NN
works on. All later input, such as a typed query or a test file, is read by the same columns.

Some words are used throughout this package:

- A *gap* is a cell whose value is missing or cannot be read.
- A *place* is the index of a column or a row, from 0.
- A *line* is the number of a row in its file, from 1, as an editor shows it.
- A *mark* is the point or the comma in a number.
"""
