"""A Python script that reproduces what the Explore page shows."""

import pprint

from tetradlab.experiments.setup import Setup
from tetradlab.model.presets import preset_name


def to_script(setup: Setup) -> str:
    """Names reach the script only through `repr`, so they stay text."""
    if name := preset_name(setup.model):
        model = f"tl.preset({name!r})"
    else:
        parts = ("observed", "latents", "edges", "bidirected", "linear", "bent")
        model = _call("tl.Model", {part: value for part in parts if (value := getattr(setup.model, part))})
    always = {name: getattr(setup.settings, name) for name in ("b", "n", "level", "seed")}
    arguments = {"methods": list(setup.methods)} | always | setup.settings.changed()
    lines = [
        "import tetradlab as tl\n",
        f"model = {model}",
        f"result = {_call('tl.compare', arguments, 'model')}",
        "print(result.rates().to_string())",
        "print(result.splits())",
    ]
    if setup.split:
        lines.append(f"print(tl.explain(model, {', '.join(map(repr, setup.split))}))")
    return "\n".join(lines) + "\n"


def _call(function: str, keywords: dict[str, object], *positional: str) -> str:
    arguments = list(positional)
    for name, value in keywords.items():
        text = pprint.pformat(value, width=80, compact=True)
        arguments.append(f"{name}=" + text.replace("\n", "\n" + " " * (5 + len(name))))
    return "".join([f"{function}(\n", *(f"    {argument},\n" for argument in arguments), ")"])
