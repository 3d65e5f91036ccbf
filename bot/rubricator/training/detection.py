"""Writes the rows from which the detectors learn, with a predictor that never saw the shard."""

import random
from pathlib import Path

import numpy as np

from rubricator.detect.gaps import Flow, gap_features, second_look
from rubricator.detect.misfit import misfit_features
from rubricator.detect.stale import is_plainly_sound
from rubricator.ranking.arrays import floats
from rubricator.ranking.ranker import Scorer
from rubricator.ranking.stages import make_setting
from rubricator.training.places import answer, measured_sections, readings
from rubricator.training.rows import fetch_stage
from rubricator.training.runs import unheaded_runs
from rubricator.training.scorers import Group
from rubricator.training.workshop import fetch, stash

FALSE_ALARM_RATES = (1 / 20, 1 / 300, 1 / 1000)
_FOREIGN_HEADINGS = 3


def write_gap_rows(
    shard: Path, vocabulary: Path, predictor: Path, first_look: Path | None, seed: int
) -> Path:
    """For the first look at the gaps or, given that, for the second."""
    rng, groups = random.Random(f"{seed} {shard.name}"), []
    for run in (run for reading in readings(shard) for run in unheaded_runs(reading, rng)):
        flow = Flow(run.reading, run.blocks, run.is_lead, fetch_stage(vocabulary), fetch_stage(predictor))
        targets = floats(run.headed[1:])
        features, traits = gap_features(flow)
        if first_look:
            groups.append(
                Group(
                    second_look(flow, fetch_stage(first_look)(features, traits)).astype(np.float16), targets
                )
            )
        else:
            groups.append(Group(features.astype(np.float16), targets, traits))
    return stash(shard.with_suffix(".gaps"), groups)


def write_misfit_rows(shard: Path, vocabulary: Path, predictor: Path, seed: int) -> Path:
    """Each section's own heading first, then some from other articles and from elsewhere in its own."""
    rng, groups = random.Random(f"{seed} {shard.name}"), []
    articles = [(reading, measured_sections(reading)) for reading in readings(shard)]
    everywhere = [
        reading.article.sections[index].heading for reading, indices in articles for index in indices
    ]
    while articles:
        reading, indices = articles.pop()
        for place in map(reading.place, indices):
            own = answer(place)
            texts = [
                *rng.choices(everywhere, k=_FOREIGN_HEADINGS),
                reading.article.sections[rng.choice(indices)].heading,
            ]
            foreign = [
                w for w in map(reading.wording, texts) if w.stems and set(w.stems).isdisjoint(own.stems)
            ]
            if own.stems:
                setting = make_setting(place, fetch_stage(vocabulary), fetch_stage(predictor))
                features = misfit_features(setting, [own, *foreign]).astype(np.float16)
                # The second column marks what the detector would never ask about.
                targets = [(w is not own, is_plainly_sound(w, place)) for w in (own, *foreign)]
                groups.append(Group(features, floats(targets)))
    return stash(shard.with_suffix(".misfits"), groups)


def misfit_thresholds(misfit: Scorer, held_out: list[Path], inherited: list[float] | None) -> list[float]:
    """A small wiki has too few headings to show the rarer rates, so it can only raise what it inherits."""
    groups = [(group.features[0].copy(), group.targets[0, 1]) for path in held_out for group in fetch(path)]
    scores = [-np.inf if plainly_sound else misfit(floats([row]))[0, 0] for row, plainly_sound in groups]
    found = np.quantile(
        np.maximum([*scores, 0], -5), [1 - rate for rate in FALSE_ALARM_RATES], method="higher"
    )
    return [round(float(threshold), 3) for threshold in np.maximum(found, inherited or -np.inf)]
