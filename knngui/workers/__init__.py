"""Worker processes that compute the live picture, and the functions that they run.

A thread would have to share Python's interpreter lock with the window, which holds it as it paints.
A process does not. `pool` lends the workers out, `worker` is the window's end of one, and `serve`
is the process's own end. The other modules are the work itself, and none of them imports Qt.
"""
