"""The thesis's method, with another classifier in the forest's place."""

from typing import Any

from tetradlab.errors import SettingError
from tetradlab.methods.forest.training_set import build_training_set
from tetradlab.methods.method import Method, Scorer
from tetradlab.methods.training import Training
from tetradlab.progress import Progress


def embedding_method(key: str, classifier: Any, **appearance: Any) -> Method:
    """Train any scikit-learn classifier on the embeddings that the forest learns from.

    It follows the forest's settings, such as `embedding`, `weights` and `training_graphs`, and sees the very
    same training samples, so a difference from "forest" is due to the classifier alone.

    Parameters
    ----------
    key : str
        Its name in tables.
    classifier : estimator
        A classifier or pipeline with `predict_proba`. It is cloned for each training, and a
        `random_state` that is None becomes `training_seed`.
    **appearance
        `label`, `colour` and `symbol`, as for `Method`.

    Returns
    -------
    Method

    Examples
    --------
    >>> import tetradlab as tl
    >>> from sklearn.neighbors import KNeighborsClassifier
    >>> nearest = tl.embedding_method("nearest", KNeighborsClassifier())
    >>> tl.compare("one-t-separation", nearest, n=100, distributions=10).rates().method.tolist()
    ['nearest']
    """
    if isinstance(classifier, type) or not hasattr(classifier, "predict_proba"):
        raise SettingError(f"{repr(classifier)[:60]} is not a classifier object with predict_proba.")
    if unknown := appearance.keys() - {"label", "colour", "symbol"}:
        raise SettingError(f"There is no keyword {unknown.pop()}. Give settings to compare or sweep.")

    def build(training: Training, progress: Progress) -> Scorer:
        from sklearn.base import clone

        examples = build_training_set(training, progress)
        fitted, seed = clone(classifier), training.forest.training_seed
        unseeded = [
            k for k, value in fitted.get_params().items() if k.endswith("random_state") and value is None
        ]
        fitted.set_params(**dict.fromkeys(unseeded, seed)).fit(examples.features, examples.labels)
        judges = [lambda features: fitted.predict_proba(features)[:, 1]]
        return lambda samples, splits: examples.embedding.judge_splits(judges, samples, splits)[0]

    return Method(key, build=build, kind="classifier", needs_rows=True, **appearance)
