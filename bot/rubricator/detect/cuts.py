"""Chooses where a long run of paragraphs is cut into sections."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from rubricator.detect.gaps import MOST_PARAGRAPHS, Flow, gap_features, second_look
from rubricator.place import Reading
from rubricator.ranking.arrays import Floats, floats, sigmoid
from rubricator.ranking.model import Detection, Naming
from rubricator.text.headings import word_overlap
from rubricator.wikitext.article import Article, Section

FEWEST_WORDS = 30  # in a new section, which also needs two sentences
_LIKELY_CUT, _LIKELY_TOP_LEVEL_CUT = 0.6, 0.35


def cut_article(
    reading: Reading, models: tuple[Naming, Detection] | None
) -> tuple[Article, dict[int, float]]:
    """The article with its lead cut into unnamed sections, and the confidence in each, by index."""
    lead, *others = reading.article.sections
    blocks = lead.blocks
    if len(blocks) < 2:
        return reading.article, {}
    if models:
        flow = Flow(reading, blocks[:MOST_PARAGRAPHS], True, models[0].vocabulary, models[0].predictor)
        chances = cut_chances(flow, models[1])
    else:
        chances = _by_shared_words(reading)
    lines = [block.paragraphs[0].cut_line for block in blocks]
    words = np.cumsum([0, *(block.words for block in blocks)])
    sentences = np.cumsum([0, *(len(reading.read(block.prose).sentence_starts) for block in blocks)])

    def is_a_section(start: int, end: int) -> bool:
        return start == 0 or bool(
            words[end] - words[start] >= FEWEST_WORDS and sentences[end] - sentences[start] > 1
        )

    cuts: dict[int, float] = {}
    for gap in np.argsort(-chances.sum(axis=1), kind="stable").tolist():
        anywhere, top_level = chances[gap].tolist()
        # An article with no sections needs at least the one that ends its lead.
        likely = anywhere >= _LIKELY_CUT or top_level >= _LIKELY_TOP_LEVEL_CUT or not cuts
        bounds = sorted([0, *cuts, gap + 1, len(blocks)])
        if likely and lines[gap + 1] and all(is_a_section(*pair) for pair in pairwise(bounds)):
            cuts[gap + 1] = anywhere
    bounds = [*sorted(cuts), len(blocks)]
    new = [Section("", 2, lines[start] or 0, blocks[start:end]) for start, end in pairwise(bounds)]
    article = replace(reading.article, sections=(replace(lead, blocks=blocks[: bounds[0]]), *new, *others))
    return article, {index: cuts[start] for index, start in enumerate(bounds[:-1], 1)}


def cut_chances(flow: Flow, detection: Detection) -> Floats:
    """For each gap, the chance that an editor would put a heading there, and one of the top level."""
    return sigmoid(detection.gaps_again(second_look(flow, detection.gaps(*gap_features(flow)))))


def _by_shared_words(reading: Reading) -> Floats:
    """With no model: below the first paragraph, and wherever two paragraphs share fewer words than usual."""
    texts = [" ".join(reading.lexicon.stems(block.prose)) for block in reading.article.sections[0].blocks]
    overlaps = floats([word_overlap(*pair) for pair in pairwise(texts)])
    chances = np.where(overlaps < np.median(overlaps), _LIKELY_TOP_LEVEL_CUT + 0.05, 0)
    chances[0] = _LIKELY_TOP_LEVEL_CUT + 0.1
    return floats(np.stack([chances, chances], axis=1))
