"""The wikitext of a talk thread."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rubricator.findings import Finding, Review, Suggestion
from rubricator.languages import message
from rubricator.reports.printable import printable

MARKER_VERSION = 1
_MARKER = re.compile(r"<!--\s*rubricator:\d+\b")


@dataclass(frozen=True)
class Thread:
    title: str
    body: str
    summary: str

    @property
    def wikitext(self) -> str:
        """As MediaWiki adds it to the page."""
        return f"== {self.title} ==\n\n{self.body}"


def compose(
    review: Review, findings: Sequence[Finding], user: str, edit_url: Callable[[Finding], str]
) -> Thread:
    say = partial(_say, review.language)
    opt_out = inert("{{bots|deny=" + user + "}}")
    footer = say("footer", opt_out=f"<code>{opt_out}</code>", shutoff=f"[[{shutoff_title(user)}]]")
    lines = [
        f"<!-- rubricator:{MARKER_VERSION} revision={review.revision} -->",
        say("intro", revision=review.revision, title=inert(review.title)),
        *(f"# {_item(say, finding)} {say('edit', url=edit_url(finding))}" for finding in findings),
        "",
        f"{footer} ~~~~",
    ]
    return Thread(say("title"), "\n".join(lines), say("summary"))


def has_thread(talk_text: str) -> bool:
    """Whether the page holds a thread of any version, so that an upgrade never posts again."""
    return bool(_MARKER.search(talk_text))


def shutoff_title(user: str) -> str:
    return f"User:{user}/Shutoff"


def inert(text: str) -> str:
    """Wikitext that shows the text as it is, and makes no link, template, signature or markup."""
    return f"<nowiki>{html.escape(printable(text), quote=False)}</nowiki>"


def _say(language: str, key: str, **values: object) -> str:
    return message(language, f"post.{key}", **values)


def _item(say: Callable[..., str], finding: Finding) -> str:
    best, *others = finding.suggestions
    heading = _heading(say, best, is_new=finding.heading is None)
    if finding.heading:
        sentences = [say("rename", old=inert(finding.heading), heading=heading)]
    else:
        action = "add" if finding.heading is None else "fill"
        sentences = [say(action, heading=heading, opening=inert(finding.opening))]
    if others:
        sentences.append(
            say("alternatives", headings=", ".join(f"''{inert(each.heading)}''" for each in others))
        )
    if finding.heading:  # a new heading explains itself, but a rename needs its reason
        sentences.append(inert(finding.reason))
    return " ".join(sentences)


def _heading(say: Callable[..., str], suggestion: Suggestion, is_new: bool) -> str:
    bold = f"'''{inert(suggestion.heading)}'''"
    return (
        say("subheading", heading=bold, level=suggestion.level) if is_new and suggestion.level > 2 else bold
    )
