"""Streams the pages of a MediaWiki XML export."""

import bz2
import gzip
import lzma
import re
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple
from xml.etree.ElementTree import Element, ParseError, XMLPullParser

from rubricator.errors import RubricatorError
from rubricator.page import Page, Site
from rubricator.wikitext.titles import MAIN, namespace_of, normalise_title

_OPENERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".bz2": bz2.open,
    ".gz": gzip.open,
    ".xz": lzma.open,
    ".lzma": lzma.open,
}
_XML_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_REDIRECT = re.compile(r"\s*#(?:REDIRECT|REDIRECTION)\s*:?\s*\[\[([^\]|]*)", re.IGNORECASE)
_CHUNK = 1 << 16


class Entry(NamedTuple):
    page: Page
    redirect_target: str | None


class Dump:
    def __init__(self, path: Path) -> None:
        self.path, self.position = Path(path), 0
        events = self._events()
        _, root = next(events)
        if _name(root) != "mediawiki":
            raise RubricatorError(f"{path} is not a MediaWiki XML export: it opens with <{_name(root)}>")
        # The description of the wiki is complete once the first page starts.
        next((element for _, element in events if _name(element) == "page"), None)
        self.size = self.path.stat().st_size
        self.site = Site(
            language=root.get(_XML_LANGUAGE, "en"),
            namespaces={
                namespace.text.lower(): int(namespace.get("key", 0))
                for namespace in root.iterfind("{*}siteinfo/{*}namespaces/{*}namespace")
                if namespace.text
            },
            capitalises_titles=root.findtext("{*}siteinfo/{*}case") != "case-sensitive",
        )

    def articles(self) -> Iterator[Page]:
        return (entry.page for entry in self.entries() if entry.redirect_target is None)

    def entries(self) -> Iterator[Entry]:
        """The newest revision of each wikitext page in the main namespace."""
        events = self._events()
        root = page = next(events)[1]
        newest = None
        for event, element in events:
            name = _name(element)
            if event == "start":
                if name == "page":
                    page, newest = element, None
            elif name == "revision":
                page.remove(element)  # a full history does not fit in memory
                if newest is None or _timestamp(element) >= _timestamp(newest):
                    newest = element
            elif name == "page":
                root.clear()
                if newest is not None and (entry := self._entry(page, newest)):
                    yield entry

    def _entry(self, page: Element, revision: Element) -> Entry | None:
        title, namespace = page.findtext("{*}title", "").strip(), page.findtext("{*}ns")
        in_main = namespace_of(title, self.site) == MAIN if namespace is None else namespace.strip() == "0"
        if not in_main or revision.findtext("{*}model", "wikitext").strip() != "wikitext":
            return None
        text, number = revision.findtext("{*}text", ""), revision.findtext("{*}id", "").strip()
        tag, match, target = page.find("{*}redirect"), _REDIRECT.match(text), None
        if tag is not None or match:
            named = "" if tag is None else tag.get("title", "")
            target = normalise_title(named or (match[1] if match else ""), self.site)
        text = text.replace("\r\n", "\n")
        return Entry(Page(title, text, self.site, int(number) if number.isdecimal() else None), target)

    def _events(self) -> Iterator[tuple[str, Element]]:
        parser: Any = XMLPullParser(["start", "end"])
        started = False
        try:
            with self.path.open("rb") as raw:
                stream = unpack(raw) if (unpack := _OPENERS.get(self.path.suffix.lower())) else raw
                # read1 hands over what was unpacked before a break; read would drop it.
                while chunk := stream.read1(_CHUNK):
                    self.position = raw.tell()
                    parser.feed(chunk)
                    for event in parser.read_events():
                        started = True
                        yield event
                parser.close()
                yield from parser.read_events()
        except (ParseError, EOFError, OSError, lzma.LZMAError, zlib.error) as error:
            if isinstance(error, OSError) and error.strerror:
                raise RubricatorError(f"cannot read {self.path}: {error.strerror}") from error
            fault = "is truncated or damaged" if started else "is not a readable MediaWiki XML export"
            raise RubricatorError(f"{self.path} {fault}: {error}") from error


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]


def _timestamp(revision: Element) -> str:
    return revision.findtext("{*}timestamp", "")
