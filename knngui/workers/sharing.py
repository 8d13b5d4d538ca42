"""Lets several windows share what a process has only once."""

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager

Block = Callable[[], AbstractContextManager[None]]


def shared(block: Block) -> Block:
    """A context manager that enters `block` for its first user, and leaves it after its last."""
    users, entered = 0, ExitStack()

    @contextmanager
    def share() -> Iterator[None]:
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
