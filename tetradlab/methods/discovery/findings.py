"""A discovered model in the data's own names, with what the data could not tell."""

import dataclasses
import itertools
from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from tetradlab.data.samples import Samples
from tetradlab.methods.discovery.search import is_structural
from tetradlab.methods.discovery.structure import reversible
from tetradlab.methods.fitting import Fit
from tetradlab.model.graph import Edge, Model
from tetradlab.model.lookup import ModelLike, as_model
from tetradlab.wording import counted

_COMPARABLE = 1 / 3  # of an indicator's strongest loading; a latent with a weaker one cannot be its own
_MAX_REPR_LENGTH = 500  # longer findings are shown as counts


@dataclass(frozen=True)
class Findings:
    """A discovered model and what the data could not tell, as `find_model` returns it.

    `str` gives the findings in words. So does `repr`, unless they are long: it then counts them.

    Attributes
    ----------
    model : Model
        The model that was found.
    n : int
        The number of rows that it was found in.
    clusters : dict
        Each latent's own indicators.
    impurities : dict
        Each impure edge's kind: "cross-loading", "correlated error" or "arrow".
    undirected : tuple of edges
        Those that fit about as well when they are drawn in another way.
    unassigned : tuple of str
        The variables that measure no latent.
    nonlinear : bool
        Whether the general classifier chose the clusters. Impurities were then not looked for.
    misfit : float
        The root mean square of the residual correlations.

    Examples
    --------
    >>> import tetradlab as tl
    >>> truth = tl.parse_model("F =~ a + b + c + d; G =~ e + f + g + h + a; G ~ F")
    >>> found = tl.find_model(tl.simulate(truth, n=2000, b=0, seed=0))
    >>> for edge, kind in found.impurities.items():
    ...     print(edge, kind)
    F2 → a cross-loading
    >>> found.lines()[0]
    'F1 is measured by a, b, c, d.'
    """

    model: Model
    n: int
    clusters: dict[str, tuple[str, ...]] = field(default_factory=dict)
    impurities: dict[Edge, str] = field(default_factory=dict)
    undirected: tuple[Edge, ...] = ()
    nonlinear: bool = False
    misfit: float = 0.0

    @property
    def unassigned(self) -> tuple[str, ...]:
        """The variables that measure no latent."""
        assigned = set(itertools.chain(*self.clusters.values()))
        return tuple(name for name in self.model.observed if name not in assigned)

    def lines(self) -> list[str]:
        """The findings in words."""
        if not self.clusters:
            return ["No latent was found: too few of the variables are detectably correlated."]
        lines = [f"{latent} is measured by {', '.join(names)}." for latent, names in self.clusters.items()]
        if self.impurities:
            lines.append(
                f"Impurities: {'; '.join(f'{edge} ({kind})' for edge, kind in self.impurities.items())}."
            )
        if self.undirected:
            lines.append(
                f"The data does not identify the direction of {'; '.join(map(str, self.undirected))}."
            )
        if self.unassigned:
            lines.append(f"Left without a latent: {', '.join(self.unassigned)}.")
        if self.nonlinear:
            source = "so the clusters come from the general classifier, and impurities were not looked for"
            return [*lines, f"The relations look nonlinear, {source}."]
        return [*lines, f"The model misses the correlations by {self.misfit:.3f} (root mean square)."]

    def with_model(self, model: ModelLike) -> "Findings":
        """The same findings about another drawing of the model, such as one with positions."""
        return dataclasses.replace(self, model=as_model(model))

    def renamed(self, names: dict[str, str]) -> "Findings":
        """With other names for some nodes."""

        def all_renamed(old: Iterable[str]) -> tuple[str, ...]:
            return tuple(names.get(name, name) for name in old)

        model = Model(all_renamed(self.model.observed), all_renamed(self.model.latents))
        return dataclasses.replace(
            self,
            model=model.with_edges(edge.renamed(names) for edge in self.model.all_edges),
            clusters=dict(
                zip(all_renamed(self.clusters), map(all_renamed, self.clusters.values()), strict=True)
            ),
            impurities={edge.renamed(names): kind for edge, kind in self.impurities.items()},
            undirected=tuple(edge.renamed(names) for edge in self.undirected),
        )

    def __str__(self) -> str:
        return "\n".join(self.lines())

    def __repr__(self) -> str:
        if len(text := str(self)) <= _MAX_REPR_LENGTH:
            return text
        impurities = "not looked for" if self.nonlinear else len(self.impurities)
        latents, variables = len(self.clusters), len(self.model.observed)
        return (
            f"Found {counted(latents, 'latent')} for {counted(variables, 'variable')} in {self.n:,} rows. "
            f"Impurities: {impurities}. Open directions: {len(self.undirected)}. "
            f"Left without a latent: {len(self.unassigned)}. print() lists them all."
        )


def describe(
    samples: Samples, fit: Fit | None, columns: list[int], open_edges: list[Edge] | None
) -> Findings:
    """`fit` is of the variables `columns`, in that order and under names of its own.

    `open_edges` is None if the model came from the classifier, and `fit` is then only a rough start.
    """
    if fit is None:
        return Findings(Model(samples.names), samples.n)
    found, owners = fit.model, _owners(fit)
    column = dict(zip(found.observed, columns, strict=True))
    by_first_column = dict.fromkeys(owners[name] for name in sorted(owners, key=column.__getitem__))
    free_names = (name for k in itertools.count(1) if (name := f"F{k}") not in samples.names)
    latents = dict(zip(by_first_column | dict.fromkeys(found.latents), free_names, strict=False))
    names = {name: samples.names[index] for name, index in column.items()} | latents
    rank = {name: position for position, name in enumerate((*latents.values(), *samples.names))}

    # An indicator's own loading comes first, which also places it with that latent in the diagram.
    def place(edge: Edge) -> tuple[bool, int, int]:
        return owners.get(edge.target) != edge.source, rank[names[edge.source]], rank[names[edge.target]]

    edges = sorted(found.all_edges, key=place)
    impurities = {
        edge.renamed(names): _kind_of_impurity(found, edge)
        for edge in edges
        if edge.target in column and owners.get(edge.target) != edge.source
    }
    either_way = reversible(
        [edge[:2] for edge in edges if is_structural(found, edge) and not edge.bidirected]
    )
    residuals = fit.sample - fit.implied
    return Findings(
        model=Model(samples.names, tuple(latents.values())).with_edges(edge.renamed(names) for edge in edges),
        n=samples.n,
        clusters={
            names[latent]: tuple(
                names[edge.target] for edge in edges if edge.source == latent == owners.get(edge.target)
            )
            for latent in by_first_column
        },
        impurities=impurities,
        undirected=tuple(
            edge.renamed(names) for edge in edges if edge[:2] in either_way or edge in (open_edges or ())
        ),
        nonlinear=open_edges is None,
        misfit=float((residuals**2).sum() / (residuals.size - len(residuals))) ** 0.5,
    )


def _kind_of_impurity(model: Model, edge: Edge) -> str:
    if edge.bidirected:
        return "correlated error"
    return "cross-loading" if edge.source in model.latents else "arrow"


def _owners(fit: Fit) -> dict[str, str]:
    """Each indicator's own latent. Where loadings are comparable, the clusters are made as even as can be."""
    from scipy.optimize import linear_sum_assignment

    model = fit.model
    loadings = np.array(
        [[fit.standardised.get(Edge(latent, name), 0) for latent in model.latents] for name in model.observed]
    )
    loadings = np.abs(np.nan_to_num(loadings, nan=1))
    rows = np.flatnonzero(loadings.any(axis=1))
    relative = loadings[rows] / loadings[rows].max(axis=1, keepdims=True)
    # Each further place in a cluster costs more, and a stronger loading breaks ties.
    costs = np.where(relative < _COMPARABLE, np.inf, -relative / 2)[:, :, None] + np.arange(len(rows))
    _, places = linear_sum_assignment(costs.reshape(len(rows), -1))
    return {
        model.observed[row]: model.latents[place // len(rows)]
        for row, place in zip(rows, places, strict=True)
    }
