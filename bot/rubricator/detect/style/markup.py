"""Markup that has no place in a heading."""

import re

from rubricator.wikitext.article import Article, Section
from rubricator.wikitext.inline import template_name
from rubricator.wikitext.mask import FILE_LINK, TAG, TEMPLATE, fill, find_spans, outermost

_BOLD = re.compile(r"(?<!')'''(?:'')?(?!').+'''|<(?:b|strong)>", re.IGNORECASE)
_LINK = re.compile(r"\[\[.+\]\]|\[(?:https?:)?//.+\]")
_MEANINGFUL_TAG = re.compile(r"<(?:su[bp]|math|chem|code|tt|var|nowiki|br)\b", re.IGNORECASE)
_STRAY_EQUALS = re.compile(r"^=+ ?| ?=+$")
_OPERATOR = re.compile(r"[-+*/<>!~^%&|:]=+$|\boperator ?=+$", re.IGNORECASE)


def markup_faults(section: Section, article: Article) -> list[str] | None:
    """The rules that the heading's markup breaks. None where plain text could not take its place."""
    wikitext, language = section.wikitext, article.language
    if not section.certain:
        return None
    if not re.search(r"[\[{<']", wikitext):
        return []
    spans, faults = outermost(find_spans(wikitext, article.site)), []
    for start, end, kind in spans:
        name = template_name(wikitext, start) if kind == TEMPLATE else ""
        if kind == FILE_LINK or language.rules.fullmatch("image_template", name):
            faults.append("image")
        elif wikitext[start:end].lower().startswith("<ref") or language.rules.fullmatch(
            "citation_template", name
        ):
            faults.append("citation")
        elif kind == TAG or (kind == TEMPLATE and not language.silent_template.fullmatch(name)):
            return None
    visible = fill(wikitext, spans)
    if _MEANINGFUL_TAG.search(visible):
        return None
    faults += [rule for rule, pattern in (("bold", _BOLD), ("link", _LINK)) if pattern.search(visible)]
    return list(dict.fromkeys(faults))


def without_stray_equals(text: str) -> str:
    bare = _STRAY_EQUALS.sub("", text)
    return bare if re.search(r"\w", bare) and not _OPERATOR.search(text) else text
