"""Reads the marks and the figures off a page."""


def marks(user, kind, plot=0):
    """The marks of one kind on one of the page's plots, by its position."""
    return [mark for mark in user.page.plots[plot].marks if isinstance(mark, kind)]


def share(text):
    """A figure such as "12.5%" or "12.5 ± 0.4%", as 0.125."""
    return float(text.split()[0].rstrip("%")) / 100
