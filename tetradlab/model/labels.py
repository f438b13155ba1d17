"""Short labels for long names, which keep the parts that tell the names apart.

>>> short_names(["BFI_Gewissenhaftigkeit_01", "BFI_Gewissenhaftigkeit_02", "age"], 12)
{'BFI_Gewissenhaftigkeit_01': 'BFI_Gewis…01', 'BFI_Gewissenhaftigkeit_02': 'BFI_Gewis…02', 'age': 'age'}
"""

import itertools
import re
from collections.abc import Iterator, Sequence

from tetradlab.model.layout import MAX_LABEL

_GAP = "…"
_WORD = re.compile(r"\d+|[A-Z]?[^\W\d_A-Z]+|[A-Z]+(?![a-z])|.", re.DOTALL)  # also those of camelCase
_ENOUGH_OF_A_WORD = 4  # letters by which to recognise it


def short_names(names: Sequence[str], limit: int = MAX_LABEL) -> dict[str, str]:
    """A different label for each name, of at most `limit` characters (4 or more). Short names stay whole."""
    labels = {name: name for name in names}
    ordered = sorted(labels)  # so that no label depends on the order of the names
    shared = [_shared_length(*pair) for pair in itertools.pairwise(ordered)]
    taken = {name for name in ordered if len(name) <= limit}
    for place, name in enumerate(ordered):
        if len(name) > limit:
            labels[name] = _unused(_shortened(name, _forks(shared, place), limit), taken, limit)
            taken.add(labels[name])
    return labels


def _shared_length(first: str, second: str) -> int:
    different = (k for k, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(different, min(len(first), len(second)))


def _forks(shared: list[int], place: int) -> list[int]:
    """The positions at which the name at this place first differs from some other name, the last first."""
    # Two sorted names share as long a start as the least that the neighbours between them share.
    earlier = itertools.accumulate(reversed(shared[:place]), min)
    later = itertools.accumulate(shared[place:], min)
    return sorted({*earlier, *later}, reverse=True)


def _shortened(name: str, forks: list[int], limit: int) -> str:
    kept: set[int] = set()
    for part in _parts_by_worth(name, forks):
        if len(_with_gaps(name, kept.union(part))) <= limit:
            kept.update(part)
    for position in range(len(name)):
        if len(_with_gaps(name, kept | {position})) > limit:
            break
        kept.add(position)
    return _with_gaps(name, kept)


def _parts_by_worth(name: str, forks: list[int]) -> Iterator[range]:
    """Where the name differs from the others, then its closing number, then the words around the former."""
    words = [range(*match.span()) for match in _WORD.finditer(name)]
    forks = [min(fork, len(name) - 1) for fork in forks]  # a name that another continues shows its end
    around = [next(word for word in words if fork in word) for fork in forks]
    for fork, word in zip(forks, around, strict=True):
        yield range(fork, fork + 1)
        if name[fork].isdecimal():
            yield word  # a part of a number would read as another number
    if name[-1].isdecimal():
        yield words[-1]
    for fork, word in zip(forks, around, strict=True):
        yield range(word.start, fork)
    for fork, word in zip(forks, around, strict=True):
        for length in range(2, _ENOUGH_OF_A_WORD + 1):
            yield range(fork, min(fork + length, word.stop))


def _with_gaps(name: str, kept: set[int]) -> str:
    label, start = "", 0
    for position in [*sorted(kept), len(name)]:
        left_out = name[start:position]
        label += (left_out if len(left_out) <= len(_GAP) else _GAP) + name[position : position + 1]
        start = position + 1
    return label


def _unused(label: str, taken: set[str], limit: int) -> str:
    """Numbered, if there was no room for all that tells two names apart."""
    unused, number = label, 1
    while unused in taken:
        number += 1
        tag = f"#{number}"
        unused = label[: limit - len(tag)] + tag
    return unused
