"""What must be read just before a post: the article, its talk page and the shutoff page."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass

from rubricator.errors import PageError
from rubricator.page import Page
from rubricator.sources.wiki.connection import Json, Refusal
from rubricator.sources.wiki.lookup import WITH_TEXT, look_up, page_from
from rubricator.sources.wiki.wiki import Wiki

TEMPLATE = 10


@dataclass(frozen=True)
class PageState:
    page: Page  # with no text and no revision if it does not exist
    is_redirect: bool
    is_wikitext: bool
    templates: frozenset[str]  # those asked about that it uses, even through another; without the namespace
    edit_refusal: str | None  # why this client may not edit it


def talk_title(wiki: Wiki, title: str) -> str | None:
    """None for a page that is itself a talk page."""
    prefix, colon, name = title.partition(":")
    namespace = wiki.site.namespaces.get(prefix.lower(), 0) if colon else 0
    if namespace % 2 or namespace + 1 not in wiki.namespace_names:
        return None
    return wiki.title_in(namespace + 1, name if namespace else title)


def read_states(wiki: Wiki, titles: Collection[str], templates: Collection[str]) -> list[PageState]:
    """The pages as they are now, in one request. Redirects are not followed."""
    records = look_up(
        wiki,
        titles,
        prop="info|revisions|templates",
        tltemplates=[wiki.title_in(TEMPLATE, name) for name in templates],
        intestactions="edit",
        intestactionsdetail="full",
        **WITH_TEXT,
    )
    return [_state(wiki, records[title]) for title in titles]


def template_aliases(wiki: Wiki, names: Collection[str]) -> Mapping[str, frozenset[str]]:
    """For each template, the names that redirect to it."""
    titles = {name: wiki.title_in(TEMPLATE, name) for name in names}
    records = look_up(wiki, titles.values(), prop="redirects", rdnamespace=TEMPLATE, rdlimit="max")
    return {name: _names(records[title].get("redirects", [])) for name, title in titles.items()}


def section_numbers(wiki: Wiki, page: Page) -> dict[int, int]:
    """Each section's number in edit links, by its first line. Counting the headings gets it wrong."""
    try:
        sections = wiki.connection.call("parse", oldid=page.revision, prop="sections")["parse"]["sections"]
    except Refusal as refusal:
        raise PageError(str(refusal)) from None
    # `byteoffset` counts code points, whatever its name says.
    return {1: 0} | {
        page.text.count("\n", 0, section["byteoffset"]) + 1: int(section["index"])
        for section in sections
        if section["index"].isdecimal() and section["byteoffset"] is not None
    }


def _state(wiki: Wiki, record: Json) -> PageState:
    refusals = record.get("actions", {}).get("edit", [])
    return PageState(
        page=Page(record["title"], "", wiki.site) if record.get("missing") else page_from(wiki, record),
        is_redirect=record.get("redirect", False),
        is_wikitext=record["contentmodel"] == "wikitext",
        templates=_names(record.get("templates", [])),
        edit_refusal=refusals[0]["code"] if refusals else None,
    )


def _names(templates: list[Json]) -> frozenset[str]:
    return frozenset(template["title"].partition(":")[2] for template in templates)
