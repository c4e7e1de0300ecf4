"""The benchmark, for Linux: `python -m benchmarks [PART ...]`. docs/performance.md explains it."""

import sys
from importlib import import_module

from benchmarks.common import missed

PARTS = (
    *("feel", "records", "coach", "truth", "people"),
    *("guard", "progress", "gates", "course", "bots", "strength"),
)

if unknown := set(sys.argv[1:]) - set(PARTS):
    sys.exit(f"no such part: {', '.join(unknown)}; use {', '.join(PARTS)}")
for part in sys.argv[1:] or PARTS:
    print(f"\n{part}")
    import_module(f"benchmarks.{part}").run()
sys.exit(f"\nMissed: {'; '.join(missed)}" if missed else 0)
