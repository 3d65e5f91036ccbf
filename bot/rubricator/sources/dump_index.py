"""Neighbours out of XML exports, through an index on disk that is built once for each file."""

import hashlib
import sqlite3
import zlib
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Self

from rubricator.corroboration.links import MOST_LINKING_PAGES, Referrers
from rubricator.digest import Digest, make_digest
from rubricator.errors import PageError, RubricatorError
from rubricator.page import Page
from rubricator.sources.database import open_cache
from rubricator.sources.digest_cache import DigestCache
from rubricator.sources.dump import Dump
from rubricator.state import state_folder
from rubricator.wikitext.anchors import SectionLink, section_links

Progress = Callable[[Path, int, int], None]

_FORMAT = 1
_LONGEST_REDIRECT_CHAIN = 4
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS source (fingerprint TEXT);
    CREATE TABLE IF NOT EXISTS page (title TEXT PRIMARY KEY, checksum INTEGER, target TEXT, text BLOB);
    CREATE VIRTUAL TABLE IF NOT EXISTS title_search USING fts5(title);
"""
# Made when a rename first asks for it: each redirect, and each page that links to a section of another.
_REFERRER_SCHEMA = "CREATE TABLE referrer (target TEXT, source TEXT, PRIMARY KEY (target, source))"


class DumpNeighbours:
    """Where two exports hold the same title, the first one's page is used."""

    def __init__(self, paths: Sequence[Path], on_progress: Progress | None = None) -> None:
        dumps = [Dump(path) for path in dict.fromkeys(Path(path).resolve() for path in paths)]
        self._indexes = [_Index(dump, on_progress) for dump in dumps]

    def digests(self, titles: Collection[str]) -> dict[str, Digest]:
        return {title: digest for title in titles if (digest := self._digest(title))}

    def search(self, words: Sequence[str], limit: int) -> list[str]:
        hits = sorted(hit for index in self._indexes for hit in index.search(words, limit))
        return list(dict.fromkeys(title for _, title in hits))[:limit]

    def referrers(self, title: str) -> Referrers:
        try:
            redirects = {
                page.title: next(
                    (link.fragment for link in _section_links(page)[:1] if link.title == title), ""
                )
                for page in self._leading_to([title], redirects=True)
            }
            linking = (page for page in self._leading_to([title, *redirects]) if page.title != title)
            pages = list(islice(linking, MOST_LINKING_PAGES + 1))
        except sqlite3.Error as error:
            raise RubricatorError(f"cannot index the links to sections: {error}") from error
        return Referrers(redirects, pages[:MOST_LINKING_PAGES], complete=len(pages) <= MOST_LINKING_PAGES)

    def _leading_to(self, titles: list[str], redirects: bool = False) -> Iterator[Page]:
        return (
            page for index in self._indexes for title in titles for page in index.leading_to(title, redirects)
        )

    def _digest(self, title: str) -> Digest | None:
        for _ in range(_LONGEST_REDIRECT_CHAIN):
            found = next((found for index in self._indexes if (found := index.look_up(title))), None)
            if not isinstance(found, str):
                return found
            title = found
        return None

    def count_articles(self) -> int:
        return sum(index.count_articles() for index in self._indexes)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for index in self._indexes:
            index.close()


class _Index:
    """Holds each page's wikitext. Digests are made on demand, since most pages are never asked for."""

    def __init__(self, dump: Dump, on_progress: Progress | None) -> None:
        self._site = dump.site
        name = hashlib.sha256(bytes(dump.path)).hexdigest()[:20]
        path = state_folder("dumps") / f"{name}.v{_FORMAT}.sqlite"
        fingerprint = f"{dump.size} {dump.path.stat().st_mtime_ns}"
        with closing(open_cache(path, _SCHEMA)) as database:
            current = database.execute("SELECT fingerprint FROM source").fetchone() == (fingerprint,)
        if not current:
            _build(dump, path, fingerprint, on_progress)
        self._database = open_cache(path, _SCHEMA)
        self._cache = DigestCache(f"{dump.path} {dump.site.language}")

    def look_up(self, title: str) -> Digest | str | None:
        """The page's digest, or the title that it redirects to."""
        row = self._database.execute("SELECT checksum, target FROM page WHERE title = ?", (title,)).fetchone()
        if row is None or row[1] is not None:
            return row and str(row[1])
        # Exports that scripts wrote reuse revision ids, so the text's checksum stands in for one.
        digest = self._cache.get(title, row[0])
        if digest is None:
            (text,) = self._database.execute("SELECT text FROM page WHERE title = ?", (title,)).fetchone()
            with suppress(PageError):
                digest = make_digest(self._page(title, text))
                self._cache.put(title, row[0], digest)
        return digest

    def search(self, words: Sequence[str], limit: int) -> list[tuple[float, str]]:
        """Best first: BM25 is negative."""
        any_word = " OR ".join('"' + word.replace('"', '""') + '"' for word in words)
        query = "SELECT rank, title FROM title_search WHERE title_search MATCH ? ORDER BY rank, title LIMIT ?"
        return self._database.execute(query, (any_word, limit)).fetchall() if words else []

    def leading_to(self, title: str, redirects: bool) -> Iterator[Page]:
        """The redirects to a title, or else the pages that link to its sections."""
        if not self._has_referrers():
            self._index_referrers()
        query = """SELECT title, text FROM referrer JOIN page ON title = source
                   WHERE referrer.target = ? AND (page.target IS NOT NULL) = ? ORDER BY source"""
        return (self._page(*row) for row in self._database.execute(query, (title, redirects)))

    def _has_referrers(self) -> bool:
        return bool(self._database.execute("SELECT 1 FROM sqlite_master WHERE name = 'referrer'").fetchone())

    def _index_referrers(self) -> None:
        with self._database as database:
            database.execute("BEGIN IMMEDIATE")
            if self._has_referrers():  # another run was first
                return
            database.execute(_REFERRER_SCHEMA)
            for title, target, text in database.execute("SELECT title, target, text FROM page"):
                targets = (
                    [target] if target else [link.title for link in _section_links(self._page(title, text))]
                )
                rows = ((each, title) for each in targets if each)
                database.executemany("INSERT OR IGNORE INTO referrer VALUES (?, ?)", rows)

    def _page(self, title: str, packed: bytes) -> Page:
        return Page(title, zlib.decompress(packed).decode(), self._site)

    def count_articles(self) -> int:
        return int(self._database.execute("SELECT count(*) FROM title_search").fetchone()[0])

    def close(self) -> None:
        self._database.close()
        self._cache.close()


def _section_links(page: Page) -> list[SectionLink]:
    try:
        return section_links(page.text, page.site)
    except PageError:
        return []


def _build(dump: Dump, path: Path, fingerprint: str, on_progress: Progress | None) -> None:
    """One transaction, so that an interrupted build leaves nothing half made."""
    try:
        with closing(open_cache(path, _SCHEMA)) as database:
            database.executescript("BEGIN; DELETE FROM source; DELETE FROM page; DELETE FROM title_search")
            database.execute("DROP TABLE IF EXISTS referrer")
            # The pages before a break are good neighbours. Whoever reviews them reports the break.
            with suppress(RubricatorError):
                for page, target in dump.entries():
                    text = page.text.encode()
                    row = page.title, zlib.crc32(text), target, zlib.compress(text, level=1)
                    database.execute("INSERT OR REPLACE INTO page VALUES (?, ?, ?, ?)", row)
                    if on_progress:
                        on_progress(dump.path, dump.position, dump.size)
            database.execute("INSERT INTO title_search SELECT title FROM page WHERE target IS NULL")
            database.execute("INSERT INTO source VALUES (?)", (fingerprint,))
            database.execute("COMMIT")
    except sqlite3.Error as error:
        raise RubricatorError(f"cannot write the index of {dump.path} to {path}: {error}") from error
