"""Text that needs a heading: under an empty one, or in a run of prose that is too long."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from rubricator.detect.cuts import Cut, blocks_to_cut, choose_cuts, cut_chances, with_cuts
from rubricator.findings import Finding, Suggestion
from rubricator.languages import message
from rubricator.naming import Namer
from rubricator.place import Place, Reading, is_blank
from rubricator.ranking.arrays import Floats
from rubricator.ranking.model import Models
from rubricator.wikitext.body import Body

WORDS_FOR_AN_OUTLINE = 250  # an article with fewer is a stub
WORDS_IF_TAGGED = 120
LONG_LEAD_WORDS, LONG_LEAD_PARAGRAPHS = 600, 6
LONG_SECTION_WORDS = 1200
_SURE_OF_THE_PLACE, _SURE_OF_THE_NAME = 0.65, 0.25  # both are needed to post


class Need(NamedTuple):
    rule: str
    deserves_a_post: bool


def blank_headings(reading: Reading, namer: Namer) -> Iterator[Finding]:
    language, sections = reading.language, reading.article.sections
    blank = [
        index
        for index, section in enumerate(sections)
        if index
        and section.certain
        and is_blank(section.heading, language)
        and reading.place(index).passage.words
    ]
    for index, suggestions in name_together(reading, blank, namer).items():
        heading = sections[index].heading
        rule = "placeholder" if heading else "empty"
        reason = message(language.code, f"finding.{rule}", heading=heading)
        yield _finding(reading.place(index), heading, 0.99, Need(rule, True), reason, suggestions)


def missing_headings(reading: Reading, namer: Namer, models: Models | None) -> Iterator[Finding]:
    sections = reading.article.sections
    longest = max((section.body.words for section in sections[1:] if not section.closing), default=0)
    is_tagged = any(map(reading.language.sections_template.fullmatch, reading.article.templates))
    for index, section in enumerate(sections):
        if not (need := _need(reading, index, is_tagged and section.body.words >= longest)):
            continue
        reading.ask_for_neighbours()
        blocks = blocks_to_cut(section, reading)
        chances = cut_chances(blocks, index == 0, reading, models)
        cuts, cut_up, named = cut_and_name(reading, index, blocks, chances, namer, need.deserves_a_post)
        reason = message(
            reading.language.code, f"finding.{need.rule}", words=section.body.words, heading=section.heading
        )
        for cut, (new, suggestions) in zip(cuts, named.items(), strict=True):
            if suggestions:
                finding = _finding(cut_up.place(new), None, cut.chance, need, reason, suggestions)
                yield replace(finding, column=blocks[cut.block].paragraphs[0].column)


def cut_and_name(
    reading: Reading, index: int, blocks: Sequence[Body], chances: Floats, namer: Namer, at_least_one: bool
) -> tuple[list[Cut], Reading, dict[int, tuple[Suggestion, ...]]]:
    """The cuts that their names bear out, the article with them made, and the new sections' names."""
    remembered: dict[tuple[object, ...], tuple[Suggestion, ...]] = {}

    def name_once(place: Place) -> tuple[Suggestion, ...]:
        key = place.body.prose, place.fitting_level, place.reserved
        if key not in remembered:
            remembered[key] = namer(place)
        return remembered[key]

    def outline(cuts: list[Cut]) -> tuple[list[Cut], Reading, dict[int, tuple[Suggestion, ...]]]:
        cut_up = with_cuts(reading, index, blocks, cuts)
        return cuts, cut_up, name_together(cut_up, list(range(index + 1, index + 1 + len(cuts))), name_once)

    cuts, cut_up, named = outline(choose_cuts(blocks, chances, reading, at_least_one=at_least_one))
    names = zip(cuts, named.values(), strict=True)
    kept = [cut for cut, offered in names if offered and cut.is_borne_out_by(offered[0].confidence)]
    if at_least_one and not kept:
        kept = sorted(cuts, key=lambda cut: cut.strength)[-1:]
    return (cuts, cut_up, named) if kept == cuts else outline(kept)


def _need(reading: Reading, index: int, tagged_as_whole: bool) -> Need | None:
    """Why this section should be cut, if it should."""
    language, sections = reading.language, reading.article.sections
    section, words = sections[index], sections[index].body.words
    if section.closing or section.level == 6 or words < WORDS_IF_TAGGED:
        return None
    if tagged_as_whole:
        return Need("tagged", True)
    # At the top of a page the tag may stand inside {{Multiple issues}}.
    tags, names = (
        (language.long_section_template, section.body.markup)
        if index
        else (language.long_lead_template, reading.article.templates)
    )
    if any(map(tags.fullmatch, names)):
        return Need("tagged", True)
    if index:
        # A long plot wants trimming, not subheadings.
        long = words >= LONG_SECTION_WORDS and not language.plot_heading.fullmatch(section.heading)
        return Need("long-section", False) if long else None
    body = [other.body.words for other in sections[1:] if not other.closing]
    if words >= WORDS_FOR_AN_OUTLINE and not any(body):
        return Need("no-sections", True)
    overlong = words >= LONG_LEAD_WORDS and len(section.blocks) >= LONG_LEAD_PARAGRAPHS
    outweighs_the_body = words >= max(WORDS_FOR_AN_OUTLINE * 1.5, 4 * sum(body))
    return Need("long-lead", False) if overlong or outweighs_the_body else None


def name_together(
    reading: Reading, indices: list[int], namer: Callable[[Place], tuple[Suggestion, ...]]
) -> dict[int, tuple[Suggestion, ...]]:
    """In the order of `indices`. Where two places want one heading, the surer keeps it."""
    named = {index: namer(reading.place(index)) for index in indices}
    taken: set[str] = set()
    for index in sorted(named, key=lambda index: -max((s.confidence for s in named[index]), default=0)):
        if any(reading.key(suggestion.heading) in taken for suggestion in named[index][:1]):
            named[index] = namer(replace(reading.place(index), reserved=frozenset(taken)))
        taken.update(reading.key(suggestion.heading) for suggestion in named[index][:1])
    return named


def _finding(
    place: Place,
    heading: str | None,
    chance: float,
    need: Need,
    reason: str,
    suggestions: tuple[Suggestion, ...],
) -> Finding:
    sure = chance >= _SURE_OF_THE_PLACE and any(s.confidence >= _SURE_OF_THE_NAME for s in suggestions)
    line = place.reading.article.sections[place.index].line
    post = need.deserves_a_post and sure
    return Finding(
        "untitled", line, heading, round(chance, 3), post, reason, suggestions, place.opening, (need.rule,)
    )
