"""Bounds on the size, the rate and the number of requests."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from http import HTTPStatus
from threading import BoundedSemaphore

from fastapi import Request
from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from rubricator.web.refusals import Refused

MOST_MEBIBYTES = 3  # MediaWiki's largest page, with room for JSON's escapes
SMALL_PER_REVIEW = 15  # completions and previews follow the keyboard
REVIEWS_AT_ONCE, SMALL_AT_ONCE = 4, 8
LONGEST_WAIT = 5  # seconds, for a turn


@dataclass(frozen=True)
class Limits:
    reviews_per_minute: int
    rates: MovingWindowRateLimiter = field(default_factory=lambda: MovingWindowRateLimiter(MemoryStorage()))
    reviews: BoundedSemaphore = field(default_factory=lambda: BoundedSemaphore(REVIEWS_AT_ONCE))
    small: BoundedSemaphore = field(default_factory=lambda: BoundedSemaphore(SMALL_AT_ONCE))

    def admit(self, request: Request) -> None:
        """Decides from the headers alone, before the body is read."""
        if "Transfer-Encoding" in request.headers:
            raise Refused(HTTPStatus.LENGTH_REQUIRED, "no_length")
        if int(request.headers.get("Content-Length", 0)) > MOST_MEBIBYTES * 2**20:
            raise Refused(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, "too_large", mebibytes=MOST_MEBIBYTES)
        if not (path := request.scope["path"]).startswith("/api/"):
            return
        rate = RateLimitItemPerMinute(
            self.reviews_per_minute * (1 if path == "/api/review" else SMALL_PER_REVIEW)
        )
        client = request.client.host if request.client else ""
        if not self.rates.hit(rate, client):
            seconds = max(1, math.ceil(self.rates.get_window_stats(rate, client).reset_time - time.time()))
            raise Refused(HTTPStatus.TOO_MANY_REQUESTS, "too_often", limit=rate.amount, seconds=seconds)


@contextmanager
def turn(places: BoundedSemaphore) -> Iterator[None]:
    """Each request has its own thread. The places keep their sum within the memory of a small server."""
    if not places.acquire(timeout=LONGEST_WAIT):
        raise Refused(HTTPStatus.SERVICE_UNAVAILABLE, "busy", seconds=LONGEST_WAIT)
    try:
        yield
    finally:
        places.release()
