"""Failures that a user can act on. Each message is one line that names the cause."""


class RubricatorError(Exception):
    """The run cannot start or go on: bad usage, settings, login, or an unreachable wiki."""


class PageError(Exception):
    """One page failed; the run goes on with the next."""
