"""`python -m benchmarks [PART...]` runs some or all of `PARTS`. Linux only, as it reads /proc."""

import sys
from importlib import import_module

PARTS = ("commands", "refusals", "phone", "pad", "loads", "taps", "server", "crowd", "growth")
LINE = "{:<38}{:<30}{:<14}{:<22}{}"

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"There is no benchmark called {min(unknown)!r}; choose from {', '.join(PARTS)}.")
print(LINE.format("Figure", "Measured", "Baseline", "Target", ""))
for part in sys.argv[1:] or PARTS:
    for *cells, target, met in import_module(f"benchmarks.{part}").measure():
        print(LINE.format(*cells, target, target and ("met" if met else "MISSED")), flush=True)
