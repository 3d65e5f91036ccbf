"""One HTTP exchange with a wiki, with waits that end and failures that name their cause."""

import os
import time
from importlib.metadata import version
from urllib.parse import quote, urlsplit

import pywikibot
import requests
from pywikibot.comms import http

from rubricator.errors import RubricatorError

TIMEOUTS = (5, 20)  # seconds to connect, and of silence after that
FIRST_DELAY = 0.5
PATIENCE_WHEN_BUSY = 120  # a wiki that asks us to slow down is alive, so it gets longer
BUSY_CODES = ("maxlag", "ratelimited")


class NoAnswer(RubricatorError):
    """No usable reply came. If the request was an edit, it may have been saved all the same."""

    def __init__(self, url: str, cause: str, retry_after: float = 0, busy: bool = False) -> None:
        super().__init__(f"cannot reach the wiki at {urlsplit(url).netloc}: {cause}")
        self.retry_after = retry_after
        self.busy = busy


def send_patiently(url: str, form: str | None = None, *, patience: float) -> requests.Response:
    """Like `send`, but tries again for `patience` seconds. Only for requests that are safe to repeat."""
    started, least_delay = time.monotonic(), FIRST_DELAY
    while True:
        try:
            return send(url, form)
        except NoAnswer as failure:
            delay = max(least_delay, failure.retry_after)
            if time.monotonic() + delay - started > (PATIENCE_WHEN_BUSY if failure.busy else patience):
                raise
        time.sleep(delay)
        least_delay *= 2


def send(url: str, form: str | None = None) -> requests.Response:
    """GETs the URL, or POSTs the encoded form to it, exactly once."""
    pywikibot.config.socket_timeout = TIMEOUTS
    headers = {"user-agent": _user_agent(), "content-type": "application/x-www-form-urlencoded"}
    reply: requests.Response | Exception = http.fetch(
        url,
        method="POST" if form else "GET",
        data=form,
        headers=headers,
        allow_redirects=not form,  # a form may hold a password
        default_error_handling=False,
    )
    if isinstance(reply, Exception):
        raise NoAnswer(url, _cause(reply))
    code = reply.headers.get("MediaWiki-API-Error")
    busy = reply.status_code == requests.codes.too_many_requests or code in BUSY_CODES
    if busy or reply.status_code >= requests.codes.internal_server_error:
        retry_after = reply.headers.get("Retry-After", "")
        cause = code or f"HTTP {reply.status_code}"
        raise NoAnswer(
            url,
            f"it is too busy ({cause})" if busy else cause,
            retry_after=int(retry_after) if retry_after.isdecimal() else 0,
            busy=busy,
        )
    return reply


def _user_agent() -> str:
    contact = quote(os.environ.get("RUBRICATOR_CONTACT", "").strip(), safe=" :/@;,+=?&%#<>")
    comment = f" ({contact})" if contact else ""
    return f"Rubricator/{version('rubricator')}{comment} Pywikibot/{pywikibot.__version__}"


def _cause(error: BaseException) -> str:
    if isinstance(error, requests.Timeout):
        return "it did not answer in time"
    while deeper := error.__cause__ or error.__context__:
        error = deeper
    return str(getattr(error, "strerror", None) or error)
