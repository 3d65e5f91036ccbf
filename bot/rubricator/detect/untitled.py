"""Text that needs a heading: under an empty one, or in an article with no sections."""

from collections.abc import Iterator
from dataclasses import replace

from rubricator.detect.cuts import cut_article
from rubricator.findings import Finding, Suggestion
from rubricator.languages import message
from rubricator.naming import Namer
from rubricator.place import Place, Reading, is_blank
from rubricator.ranking.model import Detection, Naming

WORDS_FOR_AN_OUTLINE = 250
_WORTH_POSTING = 0.25


def blank_headings(reading: Reading, namer: Namer) -> Iterator[Finding]:
    language, sections = reading.language, reading.article.sections
    blank = [
        index
        for index, section in enumerate(sections)
        if index and section.certain and is_blank(section.heading, language) and reading.place(index).counts
    ]
    for index, suggestions in sorted(name_together(reading, blank, namer).items()):
        heading = sections[index].heading
        reason = message(
            language.code, "finding.placeholder" if heading else "finding.empty", heading=heading
        )
        yield _finding(reading.place(index), heading, 0.99, reason, suggestions)


def missing_outline(
    reading: Reading, namer: Namer, models: tuple[Naming, Detection] | None
) -> Iterator[Finding]:
    sections = reading.article.sections
    words = sections[0].body.words
    if words < WORDS_FOR_AN_OUTLINE or any(s.body.paragraphs and not s.closing for s in sections[1:]):
        return
    article, confidences = cut_article(reading, models)
    reading = Reading(article, reading.neighbours, reading.tagger)
    reason = message(reading.language.code, "finding.no_sections", words=words)
    for index, suggestions in sorted(name_together(reading, list(confidences), namer).items()):
        if suggestions:
            yield _finding(reading.place(index), None, confidences[index], reason, suggestions)


def name_together(reading: Reading, indices: list[int], namer: Namer) -> dict[int, tuple[Suggestion, ...]]:
    """Where two places want one heading, the surer keeps it."""
    named = {index: namer(reading.place(index)) for index in indices}
    taken: set[str] = set()
    for index in sorted(named, key=lambda index: -max((s.confidence for s in named[index]), default=0)):
        if any(reading.key(suggestion.heading) in taken for suggestion in named[index][:1]):
            named[index] = namer(replace(reading.place(index), reserved=frozenset(taken)))
        taken.update(reading.key(suggestion.heading) for suggestion in named[index][:1])
    return named


def _finding(
    place: Place, heading: str | None, confidence: float, reason: str, suggestions: tuple[Suggestion, ...]
) -> Finding:
    post = confidence >= 0.5 and any(suggestion.confidence >= _WORTH_POSTING for suggestion in suggestions)
    line = place.reading.article.sections[place.index].line
    return Finding("untitled", line, heading, round(confidence, 3), post, reason, suggestions, place.opening)
