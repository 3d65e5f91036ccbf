"""Reviews one article. Pure: no network, clock or global settings."""

from collections.abc import Sequence

from rubricator.detect.by_rule import findings_by_rule
from rubricator.detect.clashes import settle
from rubricator.detect.stale import stale_headings
from rubricator.detect.untitled import blank_headings, missing_headings
from rubricator.digest import Digest
from rubricator.findings import OutlineEntry, Review
from rubricator.languages import message
from rubricator.place import Reading
from rubricator.reviewer import Reviewer
from rubricator.wikitext.article import Article


def review(article: Article, neighbours: Sequence[Digest] | None, reviewer: Reviewer) -> Review:
    """With `neighbours` None, it raises `NeighboursWanted` if they would make a difference."""
    reading, namer, models = Reading(article, neighbours, reviewer.tagger), reviewer.namer, reviewer.models
    findings = [
        *blank_headings(reading, namer),
        *missing_headings(reading, namer, models),
        *findings_by_rule(reading, namer, reviewer.today, reviewer.disabled_rules),
        *(stale_headings(reading, namer, models) if models else ()),
    ]
    language = article.site.language
    return Review(
        title=article.title,
        revision=article.revision,
        language=language,
        outline=tuple(OutlineEntry(s.line, s.level, s.heading, s.body.words) for s in article.sections[1:]),
        findings=tuple(settle(findings, reading)),
        neighbours=tuple(digest.title for digest in neighbours or ()),
        titles=() if article.title else reviewer.titler(reading.place(0)),
        note=None if models else message(language, "note.no_model", language=language),
    )
