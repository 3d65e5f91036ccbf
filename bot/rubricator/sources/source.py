"""Pages to review, with what their source knows around them."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from rubricator.corroboration.corroborate import Witnesses
from rubricator.corroboration.history import History, no_history
from rubricator.corroboration.links import Surroundings
from rubricator.findings import Review
from rubricator.options import Options
from rubricator.page import Page

if TYPE_CHECKING:
    from rubricator.sources.wiki.wiki import Wiki

Warn = Callable[[str], None]


@dataclass(frozen=True)
class Source:
    pages: Iterable[Page | Review]
    open_neighbours: Callable[[], AbstractContextManager[Surroundings]]
    # From the number of pages reviewed to the amount done and the total; None where no bar is wanted.
    progress: Callable[[int], tuple[int, int]] | None = None
    history: History = no_history


def live_source(wiki: "Wiki", pages: Iterable[Page | Review], warn: Warn, total: int | None = None) -> Source:
    from rubricator.sources.wiki.history import read_namings
    from rubricator.sources.wiki.neighbours import wiki_neighbours

    return Source(
        pages=pages,
        open_neighbours=partial(wiki_neighbours, wiki, warn),
        progress=None if total is None else lambda count: (count, total),
        history=partial(read_namings, wiki),
    )


@contextmanager
def reviews_of(
    source: Source, options: Options, warn: Warn, will_be_shown: Callable[[Review], bool] = lambda _: True
) -> Iterator[Iterator[Review]]:
    """History and incoming links are read only for the reviews that will be shown."""
    from rubricator.pipeline import review_pages

    def witnesses_for(review: Review) -> Witnesses:
        return Witnesses(neighbours.referrers, source.history, warn) if will_be_shown(review) else Witnesses()

    with source.open_neighbours() as neighbours:
        yield review_pages(source.pages, neighbours, options, witnesses_for)
