"""Writes copies of source files with pieces cut out, repeated and cut off."""

import random
import sys
from pathlib import Path

rng = random.Random(int(sys.argv[1]))
for source in map(Path, sys.argv[2:]):
    whole = source.read_text()
    for copy in range(0 if "thrust" in whole or "cub/" in whole else 8):
        text = whole
        for _ in range(rng.randint(1, 4)):
            start = rng.randrange(len(text))
            end = start + rng.randint(1, 12)
            text = text[:start] + text[start:end] * rng.choice([0, 0, 2]) + text[end:]
        Path(f"{copy}-{source.name}").write_text(text if copy else text[: rng.randrange(len(text))])
