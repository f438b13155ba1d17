"""How soon input past a limit is refused, under a memory cap: python -m benchmarks.refusals"""

import subprocess
import sys
import tempfile
from pathlib import Path

import openpyxl

from benchmarks.timing import row, shown

_MEMORY_CAP = 2_000_000_000
_REFUSALS = {
    "10,000 variables": "tl.parse_model('F =~ ' + '+'.join(f'x{k}' for k in range(10_000)))",
    "Braces nested 90,000 deep": "tl.parse_model('dag ' + '{' * 90_000)",
    "A link of 10 MB": "from_link({'drawing': 'x' * 10**7})",
    "A file of 10 GB": "f = tempfile.NamedTemporaryFile(); f.truncate(10**10); tl.read_data(f.name)",
    "A file of 20 million rows": "tl.read_data(b'a,b\\n' + b'1,2\\n' * 20_000_000)",
    "A file of 20 million columns": "tl.read_data(b'1,' * 20_000_000)",
    "A workbook of 5.2 million cells": "tl.read_data(sys.argv[1])",
    "A grid of 100 million cells": "tl.sweep('large-pure', n=range(10, 10_010), seed=range(10_000))",
}
_SCRIPT = """
import resource, sys, tempfile, time, tetradlab as tl
from tetradlab.sharing.links import from_link
resource.setrlimit(resource.RLIMIT_AS, ({cap}, {cap}))
start = time.perf_counter()
try:
    {code}
except tl.TetradLabError:
    print(time.perf_counter() - start)
"""


def write_workbook(path: Path) -> None:
    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for number in range(200_000):
        sheet.append([(number * k) % 7 for k in range(26)])
    book.save(path)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        write_workbook(workbook := Path(folder) / "large.xlsx")
        for title, code in _REFUSALS.items():
            script = _SCRIPT.format(cap=_MEMORY_CAP, code=code)
            row(title, shown(float(subprocess.check_output([sys.executable, "-c", script, workbook]))))
