"""A pywikibot site that never prompts, never resends an edit, and writes no files."""

import re
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import requests
from pywikibot import config, exceptions
from pywikibot.data.api import Request
from pywikibot.family import SingleSiteFamily
from pywikibot.login import LoginStatus
from pywikibot.site import APISite

from rubricator.errors import RubricatorError
from rubricator.sources.wiki.account import HOW_TO_GIVE_ONE, find_account
from rubricator.sources.wiki.transport import NoAnswer, send, send_patiently

Json = dict[str, Any]

PATIENCE = 20  # seconds for which a failing read is tried again
MAX_SENDS = 4  # pywikibot sends a request again after renewing the login or a token
WIKIMEDIA_INTERVAL = 0.3  # its limit is 200 requests a minute
_WIKIMEDIA = re.compile(
    r"\.(wik(i[pm]edia|ibooks|inews|iquote|isource|iversity|ivoyage|tionary)|mediawiki)\.org$"
)


class Refusal(RubricatorError):
    """The wiki understood the request and did not carry it out."""

    def __init__(self, code: str, info: str) -> None:
        super().__init__(f"the wiki refused: {info} ({code})")
        self.code = code


class BoundedRequest(Request):  # type: ignore[misc]
    """pywikibot's own loop waits 20 minutes, hides the cause, and resends an edit whose reply was lost."""

    def __init__(self, site: "Connection", parameters: Json, **_: Any) -> None:
        super().__init__(site, throttle=False, max_retries=0, use_get=False, parameters=parameters)
        self._sends = 0

    def _http_request(
        self, use_get: bool, uri: str, data: str, headers: Json, paramstring: str
    ) -> tuple[requests.Response, bool]:
        url = self.site.api_url
        self._sends += 1
        if self._sends > MAX_SENDS:
            raise NoAnswer(url, "it keeps forgetting the login")
        self.site.pace(self.write)
        reply = send(url, data) if self.write else send_patiently(url, data, patience=PATIENCE)
        if not reply.ok or "json" not in reply.headers.get("Content-Type", ""):
            raise NoAnswer(url, f"something other than its API answered (HTTP {reply.status_code})")
        return reply, use_get


class Connection(APISite):  # type: ignore[misc]
    """Anonymous until `login` is called, which pywikibot does itself when a private wiki demands it."""

    def __init__(self, api_url: str) -> None:
        url = urlsplit(api_url)

        class OneWiki(SingleSiteFamily):  # type: ignore[misc]
            name = "rubricator"
            domain = url.netloc

            def protocol(self, code: str) -> str:
                return url.scheme

            def scriptpath(self, code: str) -> str:
                return url.path.removesuffix("/api.php")

        self.api_url = api_url
        self._read_interval = max(
            config.minthrottle, WIKIMEDIA_INTERVAL if _WIKIMEDIA.search(url.netloc) else 0
        )
        self._next_read = self._next_write = 0.0
        super().__init__(OneWiki.name, OneWiki())

    def call(self, action: str, **parameters: Any) -> Json:
        """The whole reply to one request."""
        try:
            reply = BoundedRequest(self, {"action": action, "formatversion": 2, **parameters}).submit()
        except exceptions.APIError as error:
            raise Refusal(error.code, error.info) from None
        except exceptions.ApiTimeoutError:
            raise NoAnswer(self.api_url, "it is read-only, overloaded or sends broken replies") from None
        except exceptions.Error as error:
            raise NoAnswer(self.api_url, str(error)) from None
        if action not in reply:
            raise NoAnswer(self.api_url, f"its reply has no {action} result")
        return dict(reply)

    def query(self, **parameters: Any) -> Iterator[Json]:
        """Each part of a query's result."""
        continuation: Json = {}
        while True:
            reply = self.call("query", **parameters, **continuation)
            yield reply["query"]
            if not (continuation := reply.get("continue", {})):
                return

    def token(self, kind: str) -> str:
        return str(self.call("query", meta="tokens", type=kind)["query"]["tokens"][f"{kind}token"])

    def login(self, *_: Any, cookie_only: bool = False, **__: Any) -> None:
        if cookie_only:  # asked by the base class on creation; no cookies are kept between runs
            return
        account = find_account(self.api_url)
        if account is None:
            raise RubricatorError(f"{self.hostname()} needs an account for this: {HOW_TO_GIVE_ONE}")
        self._username = account.user
        self._loginstatus = LoginStatus.IN_PROGRESS
        try:
            if not self._has_session():  # MediaWiki refuses a second login with a bot password
                self._sign_in(account.login, account.password)
        finally:
            # Only in this state does pywikibot log in again when a private wiki's session expires.
            self._loginstatus = LoginStatus.NOT_ATTEMPTED

    def _sign_in(self, login: str, password: str) -> None:
        result = self.call("login", lgname=login, lgpassword=password, lgtoken=self.token("login"))["login"]
        if result["result"] != "Success":
            raise RubricatorError(f"cannot log in as {login}: {result.get('reason', result['result'])}")
        self._username = result["lgusername"]
        if not self._has_session():
            raise RubricatorError(f"cannot log in as {login}: the wiki did not keep the session")

    def _has_session(self) -> bool:
        del self.userinfo
        try:
            return bool(self.userinfo["name"] == self._username)
        except exceptions.APIError:  # a private wiki does not tell strangers even this
            return False
        except exceptions.Error as error:
            raise NoAnswer(self.api_url, str(error)) from None

    def wait_for_turn_to_write(self) -> None:
        time.sleep(max(0, self._next_write - time.monotonic()))

    def pace(self, write: bool) -> None:
        # pywikibot's throttle would delay the first edit too, and counts runs that were killed.
        time.sleep(max(0, (self._next_write if write else self._next_read) - time.monotonic()))
        self._next_read = time.monotonic() + self._read_interval
        if write:
            self._next_write = time.monotonic() + config.put_throttle

    @staticmethod
    def _request_class(kwargs: Json) -> type[BoundedRequest]:
        return BoundedRequest
