import numpy as np
import pytest
from sklearn.base import clone
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

import tetradlab as tl

DATA = tl.simulate("latent-measure", n=200)


def test_a_clone_has_the_parameters_and_not_the_fit():
    fitted = tl.KernelMeanEmbedding(12, kind="pairs", random_state=3).fit(DATA)
    fresh = clone(fitted)
    assert not hasattr(fresh, "weights_")
    assert np.array_equal(fresh.fit_transform(DATA), fitted.transform(DATA))
    with pytest.raises(tl.TetradLabError, match="Call fit again"):
        fitted.set_params(n_components=20).transform(DATA)


def test_several_samples_give_their_rows_in_turn():
    embedding, other = tl.KernelMeanEmbedding(12).fit(DATA), tl.simulate("one-t-separation", n=50)
    assert np.array_equal(
        embedding.transform([DATA, other]), np.vstack([embedding.transform(DATA), embedding.transform(other)])
    )
    assert make_pipeline(clone(embedding)).fit(DATA).transform(DATA).shape == (15, 12)


def test_a_grid_search_over_a_pipeline_learns_t_separation():
    samples = [tl.simulate("one-t-separation", b=0, seed=seed).to_numpy() for seed in range(40)]
    tables = np.array([sample[:, order] for sample in samples for order in ([0, 1, 2, 3], [0, 2, 1, 3])])
    pipeline = make_pipeline(tl.KernelMeanEmbedding(splits="first"), StandardScaler(), LogisticRegression())
    search = GridSearchCV(pipeline, {"kernelmeanembedding__n_components": [3, 90]}, cv=2)
    search.fit(tables, [True, False] * 40)
    assert search.best_params_ == {"kernelmeanembedding__n_components": 90} and search.best_score_ > 0.9
