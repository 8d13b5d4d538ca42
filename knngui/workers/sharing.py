"""Lets several windows share what a process has only once, such as its pool of workers."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

Block = Callable[[], AbstractContextManager[None]]
"""A function whose result is used in a `with` statement."""


def shared(block: Block) -> Block:
    """Wrap a `with` block so that several users can be inside it at once.

    The real block is entered for the first user, and is left when the last user leaves.
    """
    users = 0
    # An `ExitStack` keeps the real block open between calls, until its `close`.
    entered = ExitStack()

    @contextmanager
    def share() -> Iterator[None]:
        """Count one more user for as long as this block lasts."""
        nonlocal users
        if users == 0:
            entered.enter_context(block())
        users += 1
        try:
            yield
        finally:
            users -= 1
            if users == 0:
                entered.close()

    return share
