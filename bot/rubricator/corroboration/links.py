"""What links to a heading that a finding would rename or remove."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from textwrap import shorten
from typing import Protocol

from rubricator.digest import NeighbourSource
from rubricator.errors import PageError
from rubricator.findings import Finding, IncomingLink
from rubricator.languages import load_language
from rubricator.page import Page
from rubricator.wikitext.anchors import (
    anchor_markup,
    comments_beside,
    points_at,
    section_links,
    section_names,
    written_anchors,
)
from rubricator.wikitext.outline import find_headings

MOST_LINKING_PAGES = 200
_LONGEST_COMMENT = 120


@dataclass(frozen=True)
class Referrers:
    """The pages that lead to one article."""

    redirects: Mapping[str, str] = field(default_factory=dict)  # title -> fragment, which may be empty
    pages: Sequence[Page] = ()
    complete: bool = True


class Surroundings(NeighbourSource, Protocol):
    """The pages around an article: those that it links to, and those that link to it."""

    def referrers(self, title: str) -> Referrers: ...


def names_at_risk(page: Page, findings: Sequence[Finding]) -> dict[Finding, str]:
    """The name that each finding would take from its section, unless an anchor already holds it."""
    changing = [each for each in findings if each.heading and not each.replaces_line and _ends_name(each)]
    if not changing:
        return {}
    names = section_names(find_headings(page.text, page.site))
    anchors = written_anchors(page.text, page.site)
    return {
        finding: name
        for finding in changing
        if (name := names.get(finding.line)) and not any(points_at(anchor, name) for anchor in anchors)
    }


def with_incoming_links(
    page: Page, names: Mapping[Finding, str], referrers: Referrers
) -> dict[Finding, Finding]:
    own_titles = {page.title, *referrers.redirects}
    links = [
        (link.fragment, IncomingLink("within", page.title, _line_at(page, link.offset)))
        for link in section_links(page.text, page.site)
        if not link.title or link.title in own_titles
    ]
    links += [(fragment, IncomingLink("redirect", title)) for title, fragment in referrers.redirects.items()]
    complete = referrers.complete
    for other in referrers.pages:
        try:
            links += _links_from(other, own_titles)
        except PageError:
            complete = False
    comments = _telling_comments(page)
    return {
        finding: replace(
            finding,
            anchor=anchor_markup(name),
            incoming=(
                *dict.fromkeys(link for fragment, link in links if points_at(fragment, name)),
                *comments[finding.line],
            ),
            more_may_link=not complete,
        )
        for finding, name in names.items()
    }


def _ends_name(finding: Finding) -> bool:
    renames = any(suggestion.heading != finding.heading for suggestion in finding.suggestions)
    return finding.mend == "remove" or (finding.mend == "name" and renames)


def _links_from(other: Page, titles: set[str]) -> Iterator[tuple[str, IncomingLink]]:
    for link in section_links(other.text, other.site):
        if link.title in titles:
            yield link.fragment, IncomingLink("page", other.title)


def _telling_comments(page: Page) -> defaultdict[int, list[IncomingLink]]:
    """By the line of their heading."""
    says_so = load_language(page.site.language).linked_comment
    comments = defaultdict(list)
    for line, (start, end, _) in comments_beside(page.text, find_headings(page.text, page.site), page.site):
        words = " ".join(page.text[start:end].removeprefix("<!--").removesuffix("-->").split())
        if says_so.search(words):
            quoted = shorten(words, _LONGEST_COMMENT, placeholder="…")
            comments[line].append(IncomingLink("comment", quoted, _line_at(page, start)))
    return comments


def _line_at(page: Page, offset: int) -> int:
    return page.text.count("\n", 0, offset) + 1
