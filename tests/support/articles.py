"""Articles and places made from a few lines of wikitext."""

from rubricator.digest import make_digest
from rubricator.page import Page, Site
from rubricator.place import Reading
from rubricator.wikitext.article import parse_article


def article(text, title="Alder Mill", language="en"):
    return parse_article(Page(title, text, Site(language)))


def reading(text, title="Alder Mill", language="en", neighbours=None):
    digests = [make_digest(Page(name, body, Site(language))) for name, body in (neighbours or {}).items()]
    return Reading(article(text, title, language), digests)


def blank_place(text, **details):
    """The place of the first empty heading."""
    read = reading(text, **details)
    return read.place(next(i for i, section in enumerate(read.article.sections) if i and not section.heading))
