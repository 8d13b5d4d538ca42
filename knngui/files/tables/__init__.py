"""Tables as people really save them, turned into a `Table` and its `Roles`.

A file passes once through three steps, of which none knows the next. `formats` turns bytes into
rows of cells, `layout` turns those into typed columns, and `roles` suggests which columns are the
features and the label. `reading` then adds notes for the user, and `testing` reads a test file by
the same columns.
"""
