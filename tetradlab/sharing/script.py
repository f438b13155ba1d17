"""A Python script that reproduces what the Explore page shows."""

import pprint

from tetradlab.model.presets import preset_name
from tetradlab.sharing.scenario import Scenario


def to_script(scenario: Scenario) -> str:
    """Names reach the script only through `repr`, so they stay text."""
    if name := preset_name(scenario.model):
        model = f"tl.preset({name!r})"
    else:
        parts = ("observed", "latents", "edges", "bidirected", "linear", "bent")
        model = _call("tl.Model", {part: value for part in parts if (value := getattr(scenario.model, part))})
    always = {name: getattr(scenario.settings, name) for name in ("b", "n", "level", "seed")}
    arguments = {"methods": list(scenario.methods)} | always | scenario.settings.changed()
    lines = [
        "import tetradlab as tl\n",
        f"model = {model}",
        f"result = {_call('tl.compare', arguments, 'model')}",
        "print(result.rates().to_string())",
        "print(result.splits())",
    ]
    if scenario.split:
        lines.append(f"print(tl.explain(model, {', '.join(map(repr, scenario.split))}))")
    return "\n".join(lines) + "\n"


def _call(function: str, keywords: dict[str, object], *positional: str) -> str:
    arguments = list(positional)
    for name, value in keywords.items():
        text = pprint.pformat(value, width=80, compact=True)
        arguments.append(f"{name}=" + text.replace("\n", "\n" + " " * (5 + len(name))))
    return "".join([f"{function}(\n", *(f"    {argument},\n" for argument in arguments), ")"])
