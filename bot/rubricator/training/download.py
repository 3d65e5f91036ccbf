"""Copies a sample of a live wiki's articles into an export, from which training goes on as from any other."""

import random
import re
from heapq import nsmallest
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from rubricator.page import Page, Site
from rubricator.sources.wiki.articles import all_titles, read_articles
from rubricator.sources.wiki.wiki import Wiki
from rubricator.training.workshop import Workshop

_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def download_sample(wiki: Wiki, most_articles: int, workshop: Workshop) -> Path:
    rng, path = random.Random(workshop.seed), workshop.folder / "wiki.xml"
    titles = sorted(nsmallest(most_articles, all_titles(wiki), key=lambda _: rng.random()))
    with path.open("w", encoding="utf-8") as file:
        file.write(_header(wiki.site))
        for done, page in enumerate(read_articles(wiki, titles), 1):
            workshop.progress("Downloading articles", done, len(titles))
            if isinstance(page, Page):
                text = escape(_NOT_IN_XML.sub("", page.text))
                file.write(f"<page><title>{escape(page.title)}</title><ns>0</ns>")
                file.write(f"<revision><text>{text}</text></revision></page>\n")
        file.write("</mediawiki>\n")
    return path


def _header(site: Site) -> str:
    namespaces = "".join(
        f'<namespace key="{key}">{escape(name)}</namespace>' for name, key in site.namespaces.items()
    )
    case = "first-letter" if site.capitalises_titles else "case-sensitive"
    return (
        f"<mediawiki xml:lang={quoteattr(site.language)}>"
        f"<siteinfo><case>{case}</case><namespaces>{namespaces}</namespaces></siteinfo>\n"
    )
