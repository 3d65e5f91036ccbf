"""The wikitext of a talk thread."""

import html
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from rubricator.findings import Finding, Review
from rubricator.languages import message
from rubricator.reports.printable import printable

MARKER_VERSION = 1
MOST_LINKS_NAMED = 4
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
    levels = {entry.line: entry.level for entry in review.outline}
    items = [_item(say, each, None if each.adds_heading else levels.get(each.line)) for each in findings]
    lines = [
        f"<!-- rubricator:{MARKER_VERSION} revision={review.revision} -->",
        say("intro", revision=review.revision, title=inert(review.title)),
        *(f"# {item} {say('edit', url=edit_url(each))}" for item, each in zip(items, findings, strict=True)),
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


def _item(say: Callable[..., str], finding: Finding, old_level: int | None) -> str:
    sentences = [_action(say, finding, old_level)]
    if finding.mend == "name" and (others := finding.suggestions[1:]):
        sentences.append(
            say("alternatives", headings=", ".join(f"''{inert(each.heading)}''" for each in others))
        )
    if finding.heading or finding.kind != "untitled":  # a missing heading explains itself
        sentences.append(inert(finding.reason))
    if finding.anchor and (finding.incoming or finding.more_may_link):
        anchor = f"<code>{inert(finding.anchor)}</code>"
        sentences += [_linked_from(say, finding), say("anchor", anchor=anchor)]
    return " ".join(sentences)


def _action(say: Callable[..., str], finding: Finding, old_level: int | None) -> str:
    say = partial(say, old=inert(finding.heading or ""), opening=inert(finding.opening))
    if finding.mend != "name":
        return say(finding.mend if finding.heading else f"{finding.mend}_untitled")
    best = finding.suggestions[0]
    heading = f"'''{inert(best.heading)}'''"
    if best.heading == finding.heading and not finding.replaces_line:
        return say(
            "tidy" if old_level in (None, best.level) else "set_level", heading=heading, level=best.level
        )
    if best.level != (old_level or 2):
        heading = say("subheading", heading=heading, level=best.level)
    if finding.replaces_line:
        return say("promote" if finding.heading else "promote_untitled", heading=heading)
    if finding.adds_heading:
        return say("cut" if finding.column else "add", heading=heading)
    return say("rename" if finding.heading else "fill", heading=heading)


def _linked_from(say: Callable[..., str], finding: Finding) -> str:
    """Titles are quoted, not linked: a link to a user's page would notify them."""
    sources = list(
        dict.fromkeys(say(f"link_{each.kind}", title=inert(each.source)) for each in finding.incoming)
    )
    if not sources:
        return say("may_be_linked")
    named, rest = ", ".join(sources[:MOST_LINKS_NAMED]), len(sources) - MOST_LINKS_NAMED
    return say("linked", sources=say("and_more", sources=named, count=rest) if rest > 0 else named)
