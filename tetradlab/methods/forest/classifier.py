"""The thesis's classifier: a random forest on kernel mean embeddings (Balster 2020, chapter 3)."""

import functools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from tetradlab.arrays import Floats, blocks
from tetradlab.data.samples import Data, Samples
from tetradlab.methods.forest.cost import tree_seconds
from tetradlab.methods.forest.embedding import KernelMeanEmbedding
from tetradlab.methods.forest.settings import OWN_MODEL
from tetradlab.methods.forest.training_set import TrainingSet, build_training_set
from tetradlab.methods.forest.trees import Tree, mean_vote
from tetradlab.methods.method import JointScorer, classify_with
from tetradlab.methods.training import Training
from tetradlab.model.lookup import ModelLike, as_model
from tetradlab.model.splits import Splits
from tetradlab.progress import Progress, silent, stage
from tetradlab.simulation.simulator import SEED
from tetradlab.threads import all_cores
from tetradlab.wording import counted

_SECONDS_PER_STEP = 0.6  # between reports of progress


@dataclass(frozen=True, eq=False, repr=False)
class Forest:
    """A trained forest with the embedding that it was trained on. Get one from `train_forest`.

    Attributes
    ----------
    embedding : KernelMeanEmbedding
    trees : sequence
        Grown by scikit-learn's `RandomForestClassifier`.

    Examples
    --------
    >>> import tetradlab as tl
    >>> tl.train_forest(n=100, distributions=10, weights=30, trees=5)
    <Forest: 5 trees on a joint embedding of 30 features>
    """

    embedding: KernelMeanEmbedding
    trees: Sequence[Tree]

    @all_cores()
    def classify(self, data: Data) -> pd.DataFrame:
        """A row for each split of the data: a, b, c, d and the probability that it is t-separated."""
        return classify_with(self, data)

    def __call__(self, samples: Samples, splits: Splits) -> Floats:
        return _score_together([self], samples, splits)[0]

    def first(self, trees: int) -> "Forest":
        """The forest that fewer trees would have given."""
        return Forest(self.embedding, self.trees[:trees])

    def probabilities(self, features: Floats) -> Floats:
        return mean_vote(self.trees, features)

    @property
    def nbytes(self) -> int:
        return sum(tree.nbytes for tree in self.trees)

    def __repr__(self) -> str:
        embedding = f"a {self.embedding.kind} embedding of {self.embedding.width:,} features"
        return f"<Forest: {counted(len(self.trees), 'tree')} on {embedding}>"


@all_cores()
def train_forest(
    n: int = 1000, b: float = 0.1, seed: int = 0, *, model: ModelLike | None = None, **settings: Any
) -> Forest:
    """Train the thesis's classifier on simulated samples.

    Parameters
    ----------
    n, b : int, float
        The size and the nonlinearity of the training samples. Match them to the data to be judged.
    seed : int
        Seeds the samples, the weights and the trees.
    model : Model or str, optional
        Train on this model alone, unless `training_graphs` says otherwise.
    **settings
        Those of `simulate`, and `embedding`, `distributions`, `weights`, `trees` and `training_graphs`:
        any list of models and presets' names. See docs/methods.md.

    Returns
    -------
    Forest

    References
    ----------
    Balster (2020), Tetrad Constraints Beyond The Linear Case, chapter 3.

    Examples
    --------
    >>> import tetradlab as tl
    >>> forest = tl.train_forest(b=0, model="one-t-separation", distributions=30)
    >>> table = forest.classify(tl.simulate("one-t-separation", b=0))
    >>> (table.probability > 0.5).tolist()
    [True, False, False]
    """
    if model is not None:
        model = as_model(model)
        settings.setdefault("training_graphs", (OWN_MODEL,))
    settings.setdefault("training_seed", SEED.check("seed", seed))
    chosen = Training().replace(n=n, b=b, **settings)
    return build_forest(Training.of(chosen.process, chosen.forest, model))


def build_forest(training: Training, progress: Progress = silent) -> Forest:
    examples = build_training_set(training, stage(progress, 0, 0.4))
    forest = training.forest
    return grow_forest(examples, forest.trees, forest.training_seed, stage(progress, 0.4, 1))


def grow_forest(examples: TrainingSet, trees: int, seed: int, progress: Progress = silent) -> Forest:
    """Grow in steps, to report progress. The first k trees are the same for any number of trees."""
    from sklearn.ensemble import RandomForestClassifier

    stream = np.random.RandomState(seed)  # each step draws its trees' seeds from where the last one stopped
    # An even number keeps two threads busy.
    trees_per_step = 2 * max(1, round(_SECONDS_PER_STEP / tree_seconds(*examples.features.shape) / 2))
    grown: list[Tree] = []
    for step in blocks(trees, trees_per_step):
        progress(step.start / trees, "Growing the trees")
        forest = RandomForestClassifier(n_estimators=step.stop - step.start, random_state=stream)
        grown += map(Tree.of, forest.fit(examples.features, examples.labels).estimators_)
    return Forest(examples.embedding, grown)


def build_forests_together(trainings: Sequence[Training], progress: Progress) -> JointScorer:
    """For trainings that differ only in distributions and trees: one training set serves them all."""
    wanted = [training.forest for training in trainings]
    sizes = sorted({settings.distributions for settings in wanted})
    examples = build_training_set(trainings[0].replace(distributions=sizes[-1]), stage(progress, 0, 0.3))
    ends = 0.3 + 0.7 * np.cumsum([0, *sizes]) / sum(sizes)
    grown, seed = {}, wanted[0].training_seed
    for size, start, end in zip(sizes, ends, ends[1:], strict=False):
        trees = max(settings.trees for settings in wanted if settings.distributions == size)
        grown[size] = grow_forest(examples.first(size), trees, seed, stage(progress, start, end))
    return functools.partial(_score_together, [grown[one.distributions].first(one.trees) for one in wanted])


def _score_together(forests: Sequence[Forest], samples: Samples, splits: Splits) -> list[Floats]:
    """For forests with the same embedding."""
    samples.require_rows("The forest")
    return forests[0].embedding.judge_splits([forest.probabilities for forest in forests], samples, splits)
