"""The experiment of Hu et al.: rank a pool in which the right headings were planted."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from rubricator.candidates.pool import Candidate
from rubricator.evaluation.measures import pooled_score
from rubricator.evaluation.results import Cell, Plot, Result, Table
from rubricator.methods.hu.features import FEATURES
from rubricator.methods.hu.method import Hu
from rubricator.methods.hu.rankers import RANKERS, fit_ranker
from rubricator.place import Place, Wording
from rubricator.ranking.arrays import Floats
from rubricator.ranking.features import Pool, feature_groups, traits
from rubricator.ranking.model import Naming
from rubricator.ranking.ranker import chances_and_overlaps
from rubricator.ranking.stages import make_evidence, make_pool, make_setting
from rubricator.training.hu import pool_features
from rubricator.training.places import without_outline
from rubricator.training.pooled import PlantedPool, blind, planted_pool

SUBSETS = [subset for size in range(1, 7) for subset in combinations(range(6), size)]
_COLUMNS = ["P@1", "P@3", "P@5", "AP", "Reciprocal rank"]
_POTENTIALNESS = FEATURES.index("Pot")
# The last fits the test, in which the parent's heading is right too.
_DEFAULT_RANKINGS = (
    "chance of an exact match",
    "expected words in common",
    "expected words in common, for the section and its parent",
)

_blind = lru_cache(maxsize=1)(blind)


class Observation(NamedTuple):
    right: list[bool]
    features: Floats
    local_potentialness: Floats  # from LDA fitted on this section's corpus C
    default_scores: Floats


def observe(place: Place, model: Naming, hu: Hu) -> Observation | None:
    pool = planted_pool(place.reading, _blind(place.reading), place.index, model.vocabulary)
    if not any(pool.right) or not pool.place.counts:
        return None
    features, local = (
        pool_features(pool, model.vocabulary, hu.latent, local_lda=local) for local in (False, True)
    )
    return Observation(pool.right, features, local[:, _POTENTIALNESS], default_scores(pool, model))


def default_scores(planted: PlantedPool, model: Naming) -> Floats:
    """The product's own ranker, not refitted: a column for each of `_DEFAULT_RANKINGS`."""
    place = planted.place
    chances, overlaps = _ranker_outputs(place, planted.wordings, model)
    above = (
        _ranker_outputs(without_outline(place.reading.place(parent)), planted.wordings, model)[1]
        for parent in place.ancestors[:1]
    )
    return np.column_stack([chances, overlaps, sum(above, overlaps)])


def _ranker_outputs(place: Place, wordings: Sequence[Wording], model: Naming) -> tuple[Floats, Floats]:
    """The generators see the blind place, and so know nothing of the pool."""
    evidence = make_evidence(make_setting(place, model.vocabulary, model.predictor), model.salience)
    origins = {candidate.wording.key: candidate.origins for candidate in make_pool(evidence).candidates}
    pool = Pool(evidence, [Candidate(wording, origins.get(wording.key, {})) for wording in wordings])
    return chances_and_overlaps(model.ranker(np.hstack(list(feature_groups(pool).values())), traits(pool)))


def summarise(observed: Sequence[Observation | None], hu: Hu) -> Iterator[Result]:
    pools = [observation for observation in observed if observation]
    if not pools:
        return
    features, ends = (
        np.vstack([pool.features for pool in pools]),
        np.cumsum([len(pool.right) for pool in pools]),
    )

    def score(scores: Floats) -> list[Cell]:
        rng = np.random.default_rng(0)
        each = [
            pooled_score(part, pool.right, rng)
            for part, pool in zip(np.split(scores, ends[:-1]), pools, strict=True)
        ]
        return list(np.mean(each, axis=0).tolist())

    def name(subset: Sequence[int]) -> str:
        return "".join(FEATURES[column] for column in subset)

    grid = {
        (ranker, name(subset)): score(fit_ranker(ranker, hu.examples, subset)(features))
        for ranker in RANKERS
        for subset in (SUBSETS[-1:] if ranker == "forest" else SUBSETS)
    }

    def ap(key: tuple[str, str]) -> float:
        return float(grid[key][_COLUMNS.index("AP")])

    by_ap = sorted(grid, key=lambda key: -ap(key))
    best = [next(key for key in by_ap if key[0] == ranker) for ranker in RANKERS]
    rows: list[Sequence[Cell]] = [
        *(
            (f"Default ranker, by {ranking}", *score(scores))
            for ranking, scores in zip(
                _DEFAULT_RANKINGS, np.vstack([pool.default_scores for pool in pools]).T, strict=True
            )
        ),
        *([f"{ranker}, all six", *grid[ranker, name(SUBSETS[-1])]] for ranker in RANKERS),
        *([f"{ranker}, best subset here: {subset}", *grid[ranker, subset]] for ranker, subset in best[:-1]),
        ("Pot alone, LDA trained beforehand", *score(features[:, _POTENTIALNESS])),
        (
            "Pot alone, LDA fitted on each corpus",
            *score(np.concatenate([p.local_potentialness for p in pools])),
        ),
        ("Chance", *score(np.zeros(len(features), np.float32))),
    ]
    title = f"Pooled test, {len(pools)} sections with {len(features) / len(pools):.1f} candidates each"
    yield Table("pooled", title, ["Ranker", *_COLUMNS], rows)
    subsets: list[list[Cell]] = [[*key, *grid[key]] for key in by_ap]
    yield Table(
        "subsets",
        "Every ranker and feature subset, by AP",
        ["Ranker", "Features", *_COLUMNS],
        subsets,
        shown=10,
    )
    yield Plot(
        "subsets",
        "The 63 feature subsets",
        "Subset, best first",
        "AP",
        _curves(by_ap, ap),
    )


def _curves(
    keys: Sequence[tuple[str, str]], value: Callable[[tuple[str, str]], float]
) -> dict[str, list[tuple[float, float]]]:
    return {
        ranker: list(enumerate((value(key) for key in keys if key[0] == ranker), 1)) for ranker in RANKERS
    }
