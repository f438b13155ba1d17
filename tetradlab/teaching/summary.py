"""One plain sentence on who does better, and why that is expected."""

from tetradlab.experiments.comparison import Comparison, Outcome
from tetradlab.experiments.rates import t_quantile
from tetradlab.model.changes import is_among


def summarise(comparison: Comparison) -> str:
    ranked = sorted(comparison.outcomes, key=lambda outcome: -outcome.rates.accuracy.value)
    if not ranked:
        return ""
    best, *rest = ranked
    opening = f"The {best.method.phrase} judges {best.rates.accuracy} of the splits rightly"
    if not rest:
        return f"{opening}: {_about('it', best, comparison, ahead=None)}."
    level = [other for other in rest if not _clearly_ahead(best, other)]
    behind = [other for other in rest if other not in level]
    clauses = [opening]
    for relation, group in (("level with", level), ("ahead of", behind)):
        if group:
            listed = " and ".join(f"the {other.method.phrase} ({other.rates.accuracy})" for other in group)
            clauses.append(f"{relation} {listed}")
    who = f"the {best.method.phrase}" if level else "it"
    reason = _about(who, best, comparison, ahead=True if behind else None)
    if behind:
        last = behind[-1]
        reason += ", while " + _about(f"the {last.method.phrase}", last, comparison, ahead=False)
    return f"{', '.join(clauses)}: {reason}."


def _clearly_ahead(best: Outcome, other: Outcome) -> bool:
    """A paired t-test, since both saw the same samples."""
    leads = best.accuracies - other.accuracies
    if len(leads) < 2:
        return False
    return bool(leads.mean() > t_quantile(len(leads)) * leads.std(ddof=1) / len(leads) ** 0.5)


def _about(who: str, outcome: Outcome, comparison: Comparison, *, ahead: bool | None) -> str:
    """The fact about this method that best accounts for its place."""
    method, settings, model = outcome.method, comparison.settings, comparison.model
    if method.build:
        training = settings.training_for(model)
        if training.process.noise != settings.process.noise:
            return f"{who} was trained at another noise level"
        if is_among(model, training.graphs().values()):
            but = " but had to learn the rule" if ahead is False else ""
            return f"{who} was trained on this very graph{but}"
        alike = " that resemble this one" if ahead else ""
        return f"{who} was trained on other graphs{alike}"
    if method.kind == "classifier":
        if ahead is False:
            return f"{who} has to allow for processes other than this one"
        return f"{who} {method.strength}"

    sensitivity, specificity = outcome.rates.sensitivity, outcome.rates.specificity
    rejects_too_much = sensitivity.defined and sensitivity.high < 1 - settings.sampling.level
    if rejects_too_much and ahead is not True and settings.process.bends(model):
        return f"bent arrows make {who} reject {1 - sensitivity.value:.0%} of the t-separated splits"
    if rejects_too_much and ahead is not True and settings.process.noise_shape != "normal":
        return f"non-normal noise makes {who} reject {1 - sensitivity.value:.0%} of the t-separated splits"
    misses = specificity.value < (0.9 if sensitivity.defined else 1)
    if misses and ahead is not True:
        return f"{who} lacks the power to detect {1 - specificity.value:.0%} of the other splits"
    if ahead is False and sensitivity.defined:
        return f"{who} rejects {100 * settings.sampling.level:g}% of true zeros by design"
    if not settings.process.bends(model):
        return f"every relation is linear, so t-separation means a zero tetrad, which {who} tests"
    return f"{who} tests for a zero tetrad, which bent arrows can move but often do not"
