"""Headings that no longer describe their text."""

from collections.abc import Iterator

from rubricator.detect.misfit import misfit_features
from rubricator.findings import Finding
from rubricator.languages import message
from rubricator.naming import Namer
from rubricator.place import Place, Reading, Wording, is_blank
from rubricator.ranking.model import Detection, Naming
from rubricator.ranking.stages import make_setting

FEWEST_WORDS = 40
_WORTH_POSTING = 0.4  # the best suggestion's confidence


def stale_headings(reading: Reading, namer: Namer, model: Naming, detection: Detection) -> Iterator[Finding]:
    """A heading that reads as if written for another text, where a suggestion does not."""
    doubtful, reported, posted = detection.misfit_thresholds
    for index, section in enumerate(reading.article.sections):
        if section.closing or not section.certain or is_blank(section.heading, reading.language):
            continue
        place, heading = reading.place(index), reading.wording(section.heading)
        if section.body.words < FEWEST_WORDS or is_plainly_sound(heading, place):
            continue
        setting = make_setting(place, model.vocabulary, model.predictor)
        misfit = float(detection.misfit(misfit_features(setting, [heading]))[0, 0])
        if misfit < reported or not (offered := namer(place)):
            continue
        scores = detection.misfit(misfit_features(setting, [reading.wording(s.heading) for s in offered]))
        suggestions = tuple(s for s, score in zip(offered, scores[:, 0], strict=True) if score < doubtful)
        if suggestions:
            best = suggestions[0]
            post = misfit >= posted and best.confidence >= _WORTH_POSTING
            reason = message(
                reading.language.code, "finding.stale", heading=heading.text, suggestion=best.heading
            )
            yield Finding(
                "stale",
                section.line,
                heading.text,
                0.8 if post else 0.5,
                post,
                reason,
                suggestions,
                place.opening,
            )


def is_plainly_sound(heading: Wording, place: Place) -> bool:
    """The text uses all its words, or it is a general heading that is true of nearly anything."""
    general = place.reading.language.general_heading.fullmatch(heading.key)
    return bool(general) or all(stem in place.counts for stem in heading.stems)
