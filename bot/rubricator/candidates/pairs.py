"""Two subjects joined: "Decline and closure"."""

from itertools import permutations

from rubricator.candidates.evidence import Evidence
from rubricator.place import Wording
from rubricator.style import within_sentence
from rubricator.text.words import NOUN


def pairs(evidence: Evidence) -> list[str]:
    reading, setting = evidence.place.reading, evidence.setting
    conjunction = reading.language.conjunction
    if not conjunction:
        return []
    parts: dict[tuple[str, ...], Wording] = {}
    for text in [*evidence.conventions[:12], *evidence.phrases[:15]]:
        wording = reading.wording(text)
        if wording.stems and len(wording.words) <= 2 and wording.shape.endswith(NOUN):
            parts.setdefault(wording.stems, wording)
    best = sorted(parts.values(), key=lambda part: -evidence.promise(part.stems))[:5]
    usual = set(map(reading.key, evidence.conventions))
    joined = [
        f"{first.text} {conjunction} {within_sentence(second, reading, setting.vocabulary)}"
        for first, second in permutations(best, 2)
        # At least one half is a usual heading, which keeps two stray nouns apart.
        if set(first.stems).isdisjoint(second.stems) and not usual.isdisjoint([first.key, second.key])
    ]
    return evidence.most_promising(joined, 6)
