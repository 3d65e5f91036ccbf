"""The result of a review. Reports and talk posts are made from these alone."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["untitled", "stale", "dated", "style"]

# "name": write a suggestion on the finding's line. It takes the place of the heading there, or
# of the line itself (`replaces_line`); otherwise it goes above the line, or at `column`.
# "remove": delete the heading. "update_text": the heading stays, and its text needs the work.
Mend = Literal["name", "remove", "update_text"]


@dataclass(frozen=True)
class Suggestion:
    heading: str  # plain text
    level: int
    confidence: float  # the chance that an editor would write exactly this
    explanation: str | None = None  # only when asked for


@dataclass(frozen=True)
class Finding:
    kind: Kind
    line: int  # of the heading, or the line that a new heading goes above; from 1
    heading: str | None  # the present heading as plain text; None where there is no heading line
    confidence: float  # that the place needs work
    post: bool  # strong enough to post unasked
    reason: str  # plain text in the article's language; may quote the article
    suggestions: tuple[Suggestion, ...]  # best first
    opening: str  # the first words of the text, by which an editor finds the place
    rules: tuple[str, ...] = ()  # the names of the rules that fired
    column: int | None = None  # for a cut inside a paragraph, where the new text starts; from 1
    mend: Mend = "name"
    replaces_line: bool = False  # the line imitates a heading: bold, `;Term` or HTML


@dataclass(frozen=True)
class OutlineEntry:
    line: int
    level: int
    heading: str
    words: int  # of the section's own prose, without its subsections


@dataclass(frozen=True)
class Review:
    title: str
    revision: int | None = None
    language: str = "en"
    outline: tuple[OutlineEntry, ...] = ()
    findings: tuple[Finding, ...] = ()
    neighbours: tuple[str, ...] = ()  # titles of the articles that were consulted
    titles: tuple[Suggestion, ...] = ()  # for a text that has no title
    note: str | None = None  # a caveat for the reader, such as that the language has no model
    skipped: str | None = None  # why the page was passed over
    error: str | None = None  # why the page failed
