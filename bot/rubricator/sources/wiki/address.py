"""From what people type or paste to the address of an API and the title of a page."""

import html
import re
from collections.abc import Iterator
from urllib.parse import SplitResult, parse_qs, unquote, urlsplit

import requests

from rubricator.errors import RubricatorError
from rubricator.sources.wiki.transport import send_patiently

PATIENCE = 2  # a wiki that has never answered is more likely mistyped than restarting
_LOOPBACK = re.compile(r"(localhost|127\.[\d.]+|\[::1\])(:\d+)?(/|$)", re.IGNORECASE)
_URL = re.compile(r"https?://|[\w-]+(\.[\w-]+)+(:\d+)?/(wiki/|(w/)?index\.php)", re.IGNORECASE)
_API_LINK = re.compile(r'<link rel="EditURI"[^>]*?href="([^"]+)"')


def is_url(text: str) -> bool:
    return bool(_URL.match(text.strip()))


def split_url(text: str) -> SplitResult:
    """A host name or URL in parts. With no scheme it means HTTPS, except on this machine."""
    text = text.strip()
    if "://" not in text:
        text = f"{'http' if _LOOPBACK.match(text) else 'https'}://{text.removeprefix('//')}"
    try:
        url = urlsplit(text)
        usable = url.scheme in ("http", "https") and url.hostname and url.port != 0 and " " not in url.netloc
    except ValueError:
        usable = False
    if "@" in text.split("/")[2]:
        raise RubricatorError("a wiki's address cannot hold a user name or password; set RUBRICATOR_LOGIN")
    if not usable:
        raise RubricatorError(f"{text} is not a host name or a web address")
    return url


def host_of(url: str) -> str:
    """The same for a wiki's desktop and mobile addresses."""
    labels = split_url(url).netloc.lower().split(".")
    return ".".join([label for label in labels[:-2] if label not in ("m", "www")] + labels[-2:])


def title_in_url(url: str, article_path: str) -> str | None:
    """`article_path` is the wiki's pattern for short URLs, such as "/wiki/$1"."""
    parts = split_url(url)
    if titles := parse_qs(parts.query).get("title"):
        return titles[0]
    prefix = re.escape(article_path.partition("$1")[0])
    if parts.path.endswith(("/index.php", "/api.php")):
        return None
    found = re.match(rf"(?:.*?/index\.php/|{prefix}|/wiki/)(.+)", parts.path)
    return unquote(found[1]) if found else None


def find_api(address: str) -> str:
    """The URL of api.php, after any redirects, for a host name or any URL on the wiki."""
    url = split_url(address)
    statuses = []
    for candidate in _candidates(url):
        reply = send_patiently(f"{candidate}?action=query&meta=siteinfo&format=json", patience=PATIENCE)
        if _is_from_api(reply):
            if url.scheme == "https" and not reply.url.startswith("https:"):
                raise RubricatorError(
                    f"{url.netloc} redirects to plain HTTP; give its http:// URL if you accept that"
                )
            return reply.url.partition("?")[0]
        statuses.append(reply.status_code)
    raise RubricatorError(
        f"found no MediaWiki API at {url.geturl()} (HTTP {statuses[0]}); "
        "the wiki's Special:Version page gives the URL of its api.php"
    )


def _candidates(url: SplitResult) -> Iterator[str]:
    origin = f"{url.scheme}://{url.netloc}"
    if script := re.match(r"(.*?)/(api|index)\.php", url.path):
        yield f"{origin}{script[1]}/api.php"
        return
    yield f"{origin}/w/api.php"
    yield f"{origin}/api.php"
    # Any other layout: each page of a wiki names its API. Only the path is taken, so the host stays the same.
    page = send_patiently(url.geturl(), patience=PATIENCE)
    if link := _API_LINK.search(page.text):
        yield origin + urlsplit(html.unescape(link[1])).path


def _is_from_api(reply: requests.Response) -> bool:
    if "MediaWiki-API-Error" in reply.headers:  # as a private wiki answers
        return True
    try:
        return "generator" in reply.json()["query"]["general"]
    except (ValueError, LookupError, TypeError):
        return False
