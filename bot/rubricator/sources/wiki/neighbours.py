"""Digests of a live wiki's articles, fetched in batches and kept on disk by revision."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache

from rubricator.corroboration.links import Referrers
from rubricator.digest import Digest, make_digest
from rubricator.errors import PageError, RubricatorError
from rubricator.page import Page
from rubricator.sources.digest_cache import DigestCache
from rubricator.sources.wiki.articles import read_articles
from rubricator.sources.wiki.connection import Refusal
from rubricator.sources.wiki.lookup import BATCH_SIZE, look_up
from rubricator.sources.wiki.referrers import read_referrers
from rubricator.sources.wiki.wiki import Wiki

SINGLE_WORD_SEARCHES = 3


@dataclass
class WikiNeighbours:
    """`Surroundings`. When neighbours cannot be had it warns and returns less, so that the review goes on."""

    wiki: Wiki
    cache: DigestCache
    warn: Callable[[str], None]
    can_search: bool = True

    def digests(self, titles: Collection[str]) -> Mapping[str, Digest]:
        targets: dict[str, str] = {}
        found: dict[str, Digest] = {}
        try:
            records = look_up(self.wiki, titles, prop="info", redirects=True)
            revisions = {}
            for title, record in records.items():
                if "lastrevid" in record and record["ns"] in self.wiki.content_namespaces:
                    targets[title] = record["title"]
                    revisions[record["title"]] = record["lastrevid"]
            for title, revision in revisions.items():
                if digest := self.cache.get(title, revision):
                    found[title] = digest
            for page in read_articles(self.wiki, [title for title in revisions if title not in found]):
                if isinstance(page, Page) and page.revision is not None:
                    with suppress(PageError):
                        found[page.title] = make_digest(page)
                        self.cache.put(page.title, page.revision, found[page.title])
        except RubricatorError as error:
            self.warn(f"going on without some linked articles: {error}")
        return {title: found[target] for title, target in targets.items() if target in found}

    def search(self, words: Sequence[str], limit: int) -> list[str]:
        # Bare lower-case words, so that nothing is read as an operator.
        terms = list(dict.fromkeys(re.findall(r"\w+", " ".join(words).lower())))
        # Every word of a query must match, so the longest words are then tried alone.
        queries = [" ".join(terms), *sorted(terms, key=len, reverse=True)[:SINGLE_WORD_SEARCHES]]
        titles: dict[str, None] = {}
        for query in dict.fromkeys(filter(None, queries)):
            if self.can_search and len(titles) < limit:
                titles |= dict.fromkeys(self._hits(query, limit))
        return list(titles)[:limit]

    def referrers(self, title: str) -> Referrers:
        return read_referrers(self.wiki, title)

    def _hits(self, query: str, limit: int) -> list[str]:
        try:
            reply = self.wiki.connection.call(
                "query",
                list="search",
                srsearch=query,
                srwhat="text",
                srnamespace=self.wiki.content_namespaces,
                srlimit=min(limit, BATCH_SIZE),
                srprop="",
            )
        except RubricatorError as error:
            # A refusal may be about this query alone; silence would cost its wait for every article.
            self.can_search = isinstance(error, Refusal)
            self.warn(f"going on without the wiki's search: {error}")
            return []
        return [hit["title"] for hit in reply["query"].get("search", [])]


@contextmanager
def wiki_neighbours(wiki: Wiki, warn: Callable[[str], None]) -> Iterator[WikiNeighbours]:
    with closing(DigestCache(wiki.connection.api_url)) as digests:
        yield WikiNeighbours(wiki, digests, cache(warn))  # each warning is given once
