"""Times the refusal of specs that pass a limit, each in a process that may take 2 GB.

python benchmarks/refusals.py
"""

import resource
import sys
import tempfile
from pathlib import Path

from timing import WORKED, timed

sys.path.append(str(Path(__file__).parents[1] / "tests/safety"))
from oversized import SIZES

MEMORY = 2 * 10**9


def main():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    with tempfile.TemporaryDirectory() as name:
        spec, found = Path(name, "spec.yaml"), []
        for what, (text, _) in SIZES.items():
            spec.write_text(text, "utf-8")
            command = (WORKED, "build", spec, "--to", "html", "-o", Path(name, "out"))
            found.append((*timed(*command, statuses=(2,), quiet=True), what))
    print(f"{'':28}{'seconds':>8}{'MB':>6}")
    for seconds, _, megabytes, what in sorted(found):
        print(f"{what:28}{seconds:8.2f}{megabytes:6.0f}")


if __name__ == "__main__":
    main()
