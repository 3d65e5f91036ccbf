"""{{nobots}} and {{bots}}. Where a spelling is doubtful, the page is taken to have opted out."""

from collections.abc import Iterator, Mapping

import mwparserfromhell

from rubricator.page import Page
from rubricator.wikitext.inline import template_name
from rubricator.wikitext.mask import TEMPLATE, find_spans

NOBOTS, BOTS = EXCLUSION_TEMPLATES = ("Nobots", "Bots")


def opt_out(page: Page, used: frozenset[str], aliases: Mapping[str, frozenset[str]], user: str) -> str | None:
    """The template by which the page turns this bot away, if any.

    `used` are the exclusion templates that the wiki says the page uses, and `aliases` their redirects.
    """
    names = {name: {_plain(each) for each in (name, *aliases[name])} for name in EXCLUSION_TEMPLATES}
    calls = list(_calls(page, names[NOBOTS] | names[BOTS]))
    if NOBOTS in used or any(name in names[NOBOTS] for name, _ in calls):
        return "{{nobots}}"
    if any(_denies(wikitext, {"all", "rubricator", _plain(user)}) for _, wikitext in calls):
        return "{{bots}}"
    if BOTS in used and not calls:
        return "{{bots}} inside another template"
    return None


def _calls(page: Page, names: set[str]) -> Iterator[tuple[str, str]]:
    for start, end, kind in find_spans(page.text, page.site):
        if kind == TEMPLATE and (name := _plain(template_name(page.text, start))) in names:
            yield name, page.text[start:end]


def _denies(wikitext: str, own_names: set[str]) -> bool:
    for template in mwparserfromhell.parse(wikitext, skip_style_tags=True).filter_templates(recursive=False):
        for parameter in template.params:
            key = parameter.name.strip_code().strip().lower()
            listed = {_plain(name) for name in parameter.value.strip_code().split(",")} - {""}
            named = bool(listed & own_names)
            if (key in ("deny", "optout") and named) or (key == "allow" and listed and not named):
                return True
    return False


def _plain(name: str) -> str:
    """Without its namespace, in whatever language."""
    return " ".join(name.rpartition(":")[2].replace("_", " ").casefold().split())
