"""Runs a place through the learned stages. Naming and training both go this way."""

from rubricator.candidates.evidence import Evidence
from rubricator.candidates.pool import gather_candidates
from rubricator.place import Place
from rubricator.ranking.arrays import sigmoid
from rubricator.ranking.features import Pool
from rubricator.ranking.predictor import Predictor
from rubricator.ranking.ranker import Scorer
from rubricator.ranking.salience import Setting, word_features
from rubricator.ranking.vocabulary import Vocabulary


def make_setting(place: Place, vocabulary: Vocabulary, predictor: Predictor) -> Setting:
    return Setting(place, vocabulary, predictor.habits, predictor.expect(place, vocabulary))


def make_evidence(setting: Setting, salience: Scorer) -> Evidence:
    stems, features = word_features(setting)
    return Evidence(setting, dict(zip(stems, sigmoid(salience(features)[:, 0]).tolist(), strict=True)))


def make_pool(evidence: Evidence) -> Pool:
    return Pool(evidence, gather_candidates(evidence))
