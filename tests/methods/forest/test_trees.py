import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import tetradlab as tl
from tetradlab.methods.forest import classifier as forest
from tetradlab.methods.forest.training_set import build_training_set
from tetradlab.methods.forest.trees import Tree, mean_vote
from tetradlab.methods.training import Training


def test_a_tree_agrees_with_its_original_even_next_to_a_threshold():
    rng = np.random.default_rng(0)
    values = rng.normal(size=(2000, 1)).astype(np.float32)
    original = DecisionTreeClassifier().fit(values, rng.random(2000) < 0.5)
    on = original.tree_.threshold.astype(np.float32)[:, None]
    tried = np.vstack([values, on, np.nextafter(on, np.float32(9)), np.nextafter(on, np.float32(-9))])
    assert np.array_equal(mean_vote([Tree.of(original)], tried), original.predict_proba(tried)[:, 1])


def test_a_forest_grown_in_steps_is_scikit_learns_forest(monkeypatch):
    monkeypatch.setattr(forest, "_SECONDS_PER_STEP", 0)
    examples = build_training_set(Training().replace(n=100, distributions=20, weights=20))
    data = tl.simulate(tl.preset("large-pure"), 100).iloc[:, :9]
    whole = RandomForestClassifier(15, random_state=3).fit(examples.features, examples.labels)
    expected = whole.predict_proba(examples.embedding.transform(data))[:, 1]
    assert forest.grow_forest(examples, 15, 3).classify(data).probability.to_numpy() == pytest.approx(
        expected
    )


@pytest.mark.parametrize("rows", [1, 700, 9000])
def test_votes_equal_scikit_learns_with_mixed_leaves_stumps_and_many_blocks(rows):
    rng = np.random.default_rng(rows)
    values, tried = (rng.normal(size=(count, 60)).astype(np.float32) for count in (500, rows))
    forests = [RandomForestClassifier(25, min_samples_leaf=size, random_state=0) for size in (1, 7, 500)]
    for whole in forests:
        trees = list(map(Tree.of, whole.fit(values, values[:, 0] * values[:, 1] > 0).estimators_))
        assert mean_vote(trees, tried) == pytest.approx(whole.predict_proba(tried)[:, 1], abs=1e-7)
