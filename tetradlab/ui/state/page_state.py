"""What the states of all pages share: their form in a link and in the tab's copy."""

import dataclasses
import json
import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Self

import cattrs

from tetradlab.errors import SettingError
from tetradlab.experiments.settings import Settings
from tetradlab.model.graph import Model
from tetradlab.sharing.links import pack_model, unpack_model

# States to plain JSON values and back, by their type annotations.
CONVERTER = cattrs.Converter(detailed_validation=False)
CONVERTER.register_unstructure_hook(Model, pack_model)
CONVERTER.register_structure_hook(Model, lambda text, _: unpack_model(text))
CONVERTER.register_unstructure_hook(Settings, Settings.changed)
CONVERTER.register_structure_hook(Settings, lambda values, _: Settings(**values))


@dataclass(frozen=True)
class State:
    def replace(self, **changes: Any) -> Self:
        return dataclasses.replace(self, **changes)


@dataclass(frozen=True)
class PageState(State):
    LINKED: ClassVar[tuple[str, ...]] = ()  # the fields that the link holds, where they are not the default

    def link(self) -> dict[str, str]:
        fields = {field.name: field for field in dataclasses.fields(self)}
        values = {name: getattr(self, name) for name in self.LINKED}
        return {name: as_parameter(value) for name, value in values.items() if value != fields[name].default}

    def opened(self, link: Mapping[str, str]) -> Self:
        """With all that a link can hold taken from this one, so that it shows the same to everyone."""
        kinds, changes = typing.get_type_hints(type(self)), {}
        for field in dataclasses.fields(self):
            if field.name in self.LINKED:
                changes[field.name] = from_parameter(link, field.name, kinds[field.name], field.default)
        return self.replace(**changes)


def as_parameter(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def from_parameter(link: Mapping[str, str], name: str, kind: Any, default: Any) -> Any:
    if name not in link:
        return default
    text = link[name].strip()
    try:
        if isinstance(default, bool):
            return {"true": True, "false": False}[text.lower()]
        return CONVERTER.structure(text if isinstance(default, str) else json.loads(text), kind)
    except Exception:  # cattrs passes on whatever a value of the wrong shape raises
        raise SettingError(f"{name} cannot be {text[:60]!r}.") from None
