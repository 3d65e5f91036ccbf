"""Where results go: standard output or a file, always as UTF-8."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import IO

import click

from rubricator.cli.status import PIPE_CLOSED
from rubricator.cli.terminal import bar_lifted
from rubricator.errors import RubricatorError


@contextmanager
def open_output(path: str) -> Iterator[IO[str]]:
    """ "-" is standard output."""
    try:
        stream = click.open_file(path, "w", encoding="utf-8")
    except OSError as error:
        raise RubricatorError(f"cannot write {path}: {error.strerror}") from error
    with stream:
        yield stream


def write(stream: IO[str], text: str) -> None:
    try:
        with bar_lifted() if stream.isatty() else nullcontext():
            stream.write(text)
            stream.flush()
    except OSError as error:
        # What is still buffered would fail again when the stream is closed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        if isinstance(error, BrokenPipeError):
            raise click.exceptions.Exit(PIPE_CLOSED) from None
        raise RubricatorError(f"cannot write the results: {error.strerror}") from error
