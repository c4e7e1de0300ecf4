"""A session for the length of one command."""

from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from tile_tui.cli.output import complain
from tile_tui.session.session import Session


@contextmanager
def open_session(options: Namespace) -> Iterator[Session]:
    flags = {name: getattr(options, name, None) for name in ("symbols", "theme", "debug", "level")}
    session = Session({name: value for name, value in flags.items() if value})
    try:
        yield session
    finally:
        session.notices.listen(complain)
        session.close()
