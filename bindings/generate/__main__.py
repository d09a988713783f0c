"""Generates the mechanical part of each binding, and prints the names of its files.

Usage: python3 bindings/generate ABI_JSON FOLDER
"""

import json
import sys
from pathlib import Path

import cpp
import gaps
import go
import node
import swift

import model

# Each is named after its folder in bindings/, and has `files(api)`, `SOURCES` and `LEFT_OUT`. One with no `SOURCES`
# need not reach every function.
BACK_ENDS = [cpp, go, node, swift]

api = model.read(json.loads(Path(sys.argv[1]).read_text(encoding="utf-8")))
problems = []
for back_end in BACK_ENDS:
    language, files = back_end.__name__, back_end.files(api)
    for name, lines in files.items():
        path = Path(sys.argv[2], language, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
        print(f"{language}/{name}")
    if back_end.SOURCES and (missing := gaps.find(api, language, back_end.SOURCES, files, back_end.LEFT_OUT)):
        problems.append(f"bindings/{language} must wrap these by hand: {', '.join(missing)}")
sys.exit("\n".join(problems) or None)
