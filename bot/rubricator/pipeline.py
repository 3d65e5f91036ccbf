"""The one way through: parse a batch of pages, gather their neighbours, review each, corroborate."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import date
from functools import cache, partial

from rubricator.corroboration.corroborate import Witnesses, corroborate
from rubricator.digest import NeighbourSource
from rubricator.errors import PageError, RubricatorError
from rubricator.findings import Review
from rubricator.gather import gather_neighbours
from rubricator.languages import message
from rubricator.options import Options
from rubricator.page import Page
from rubricator.review import review
from rubricator.reviewer import load_reviewer
from rubricator.skipping import reason_to_skip
from rubricator.wikitext.article import Article, parse_article

_BATCH_PAGES = 50
_BATCH_CHARACTERS = 1_500_000


def review_pages(
    pages: Iterable[Page | Review],
    neighbours: NeighbourSource,
    options: Options,
    witnesses_for: Callable[[Review], Witnesses] = lambda _: Witnesses(),
) -> Iterator[Review]:
    """In input order. A `Review` among the pages, such as a missing page's, passes straight through."""
    options = replace(options, today=options.today or date.today())
    reviewer_for = cache(partial(load_reviewer, options))
    for batch in _batches(pages):
        parsed = [page if isinstance(page, Review) else _parse(page) for page in batch]
        digests = iter(gather_neighbours([item for item in parsed if isinstance(item, Article)], neighbours))
        for page, item in zip(batch, parsed, strict=True):
            if isinstance(item, Review):
                yield item
            elif isinstance(page, Page):
                found = replace(review(item, next(digests), reviewer_for(item.site.language)), page=page)
                yield corroborate(found, witnesses_for(found))


def _parse(page: Page) -> Article | Review:
    if not page.text.strip():
        return Review(
            page.title,
            page.revision,
            page.site.language,
            skipped=message(page.site.language, "skipped.empty"),
        )
    try:
        article = parse_article(page)
    except PageError as error:
        return Review(page.title, page.revision, page.site.language, error=str(error))
    reason = reason_to_skip(article)
    return Review(page.title, page.revision, page.site.language, skipped=reason) if reason else article


def _batches(pages: Iterable[Page | Review]) -> Iterator[list[Page | Review]]:
    """If the source breaks off, the pages before the break still come out first."""
    batch: list[Page | Review] = []
    characters = 0
    try:
        for page in pages:
            batch.append(page)
            characters += len(page.text) if isinstance(page, Page) else 0
            if len(batch) == _BATCH_PAGES or characters > _BATCH_CHARACTERS:
                yield batch
                batch, characters = [], 0
    except RubricatorError:
        yield batch
        raise
    yield batch
