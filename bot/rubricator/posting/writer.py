"""Posts one thread for an article, at most once."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from rubricator.errors import PageError
from rubricator.findings import Finding, Review
from rubricator.posting.exclusion import EXCLUSION_TEMPLATES
from rubricator.posting.permission import check_shutoff, objection, would_be_hidden
from rubricator.posting.selection import findings_to_post
from rubricator.posting.thread import Thread, compose, has_thread, shutoff_title
from rubricator.sources.wiki.account import find_account
from rubricator.sources.wiki.connection import Refusal
from rubricator.sources.wiki.talk import PageState, read_states, section_numbers, talk_title, template_aliases
from rubricator.sources.wiki.transport import FIRST_DELAY, PATIENCE_WHEN_BUSY, NoAnswer
from rubricator.sources.wiki.wiki import Wiki

STAND_IN_USER = "ExampleBot"  # named in a dry run that has no account
ATTEMPTS = 3
_WORTH_ANOTHER_TRY = ("editconflict", "articleexists", "missingtitle", "badtoken")


@dataclass(frozen=True)
class Poster:
    wiki: Wiki
    user: str
    dry_run: bool
    aliases: Mapping[str, frozenset[str]]


@dataclass(frozen=True)
class Outcome:
    status: Literal["posted", "drafted", "skipped", "failed"]
    detail: str  # the talk page's URL, the thread's wikitext, or the reason


def start_posting(wiki: Wiki, *, dry_run: bool) -> Poster:
    """Logs in and reads the shutoff page. Only a dry run can do without an account."""
    user = STAND_IN_USER
    if not dry_run or find_account(wiki.connection.api_url):
        wiki.connection.login()
        user = wiki.connection.username()
    check_shutoff(*read_states(wiki, [shutoff_title(user)], EXCLUSION_TEMPLATES))
    return Poster(wiki, user, dry_run, template_aliases(wiki, EXCLUSION_TEMPLATES))


def post_review(poster: Poster, review: Review, *, asked: bool) -> Outcome:
    """Raises `RubricatorError` only for what ends the run: the shutoff page, a failed login, a lost wiki."""
    if review.error:
        return Outcome("failed", review.error)
    if review.skipped:
        return Outcome("skipped", review.skipped)
    talk = talk_title(poster.wiki, review.title)
    if talk is None:
        return Outcome("skipped", "this page has no talk page")
    findings = findings_to_post(review, asked=asked)
    if not findings:
        return Outcome(
            "skipped", "no suggestion is strong enough to post" if review.findings else "nothing to suggest"
        )
    try:
        return _post(poster, review, findings, talk)
    except (PageError, Refusal) as error:
        return Outcome("failed", str(error))


def _post(poster: Poster, review: Review, findings: Sequence[Finding], talk_name: str) -> Outcome:
    wiki, posted = poster.wiki, Outcome("posted", poster.wiki.url(talk_name))
    titles = [review.title, talk_name, shutoff_title(poster.user)]
    failures: list[NoAnswer | Refusal] = []
    while True:
        wiki.connection.wait_for_turn_to_write()  # first, so that what is read next is fresh at the edit
        article, talk, shutoff = read_states(wiki, titles, EXCLUSION_TEMPLATES)
        # A lost reply does not show that nothing was saved. Only the page does.
        if has_thread(talk.page.text) and any(isinstance(failure, NoAnswer) for failure in failures):
            return posted
        if len(failures) == ATTEMPTS:
            return Outcome("failed", str(failures[-1]))
        check_shutoff(shutoff)
        if reason := objection(article, talk, poster.aliases, poster.user):
            return Outcome("skipped", reason)
        if article.page.revision != review.revision:
            return Outcome("skipped", "the article changed while it was being reviewed")
        if talk.edit_refusal and wiki.connection.logged_in():
            return Outcome("failed", f"the bot may not edit the talk page ({talk.edit_refusal})")
        thread = compose(review, findings, poster.user, _edit_urls(wiki, article))
        if would_be_hidden(talk, thread):
            return Outcome("skipped", "an unclosed comment or tag on the talk page would hide the post")
        if poster.dry_run:
            return Outcome("drafted", thread.wikitext)
        if not (failure := _save(wiki, talk, thread)):
            return posted
        failures.append(failure)
        if isinstance(failure, NoAnswer):
            if failure.retry_after > PATIENCE_WHEN_BUSY:
                raise failure
            time.sleep(max(FIRST_DELAY * len(failures), failure.retry_after))


def _save(wiki: Wiki, talk: PageState, thread: Thread) -> NoAnswer | Refusal | None:
    """Sends the edit once, and returns a failure after which another try makes sense."""
    # With the same base and summary, MediaWiki refuses a second copy even if the first is still being saved.
    base = {"baserevid": talk.page.revision, "nocreate": True} if talk.page.revision else {"createonly": True}
    try:
        result = wiki.connection.call(
            "edit",
            title=talk.page.title,
            section="new",
            sectiontitle=thread.title,
            text=thread.body,
            summary=f"/* {thread.title} */ {thread.summary}",
            notminor=True,
            watchlist="nochange",
            token=wiki.connection.token("csrf"),
            **base,
        )["edit"]
    except (NoAnswer, Refusal) as failure:
        if isinstance(failure, Refusal) and failure.code not in _WORTH_ANOTHER_TRY:
            raise
        return failure
    if result["result"] != "Success":
        raise PageError(
            "the wiki demands a CAPTCHA" if "captcha" in result else "the wiki did not save the post"
        )
    return None


def _edit_urls(wiki: Wiki, article: PageState) -> Callable[[Finding], str]:
    numbers = section_numbers(wiki, article.page)

    def edit_url(finding: Finding) -> str:
        section = numbers[max(line for line in numbers if line <= finding.line)]
        return f"{wiki.url(article.page.title)}&action=edit&section={section}"

    return edit_url
