"""Whether a thread may be posted, judged from the pages as they are now."""

from collections.abc import Mapping

from rubricator.errors import RubricatorError
from rubricator.posting.exclusion import opt_out
from rubricator.posting.thread import Thread, has_thread
from rubricator.sources.wiki.talk import PageState
from rubricator.wikitext.outline import find_headings


def check_shutoff(shutoff: PageState) -> None:
    """A missing or blank page means go."""
    if shutoff.page.text.strip():
        raise RubricatorError(f"the bot has been stopped on {shutoff.page.title}; blank that page to go on")


def objection(
    article: PageState, talk: PageState, aliases: Mapping[str, frozenset[str]], user: str
) -> str | None:
    if talk.is_redirect:
        return "the talk page is a redirect"
    if not talk.is_wikitext:
        return "the talk page is not wikitext"
    if has_thread(talk.page.text):
        return "the talk page already has suggestions"
    for where, state in (("article", article), ("talk page", talk)):
        if template := opt_out(state.page, state.templates, aliases, user):
            return f"the {where} has opted out with {template}"
    return None


def would_be_hidden(talk: PageState, thread: Thread) -> bool:
    """As after an unclosed comment, where a post is saved but is neither shown nor signed."""
    headings = find_headings(f"{talk.page.text}\n\n{thread.wikitext}", talk.page.site)
    return not headings or headings[-1].start < len(talk.page.text)
