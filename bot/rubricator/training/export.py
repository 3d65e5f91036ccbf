"""Writes pages as the least XML export that we, or MediaWiki, can read back."""

import re
from collections.abc import Iterable
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

from rubricator.page import Page, Site

_SCHEMA = "http://www.mediawiki.org/xml/export-0.10/"
_ORIGIN = "<timestamp>2020-01-01T00:00:00Z</timestamp><contributor><username>Export</username></contributor>"
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def write_export(path: Path, site: Site, pages: Iterable[Page]) -> Path:
    case = "first-letter" if site.capitalises_titles else "case-sensitive"
    with path.open("w", encoding="utf-8") as file:
        file.write(f'<mediawiki xmlns="{_SCHEMA}" version="0.10" xml:lang={quoteattr(site.language)}>')
        file.write(f"<siteinfo><case>{case}</case><namespaces>")
        file.writelines(
            f'<namespace key="{n}">{escape(name)}</namespace>' for name, n in site.namespaces.items()
        )
        file.write("</namespaces></siteinfo>\n")
        for page in pages:
            file.write(f"<page><title>{escape(page.title)}</title><ns>0</ns><revision>{_ORIGIN}")
            file.write(f"<text>{escape(_NOT_IN_XML.sub('', page.text))}</text></revision></page>\n")
        file.write("</mediawiki>\n")
    return path
