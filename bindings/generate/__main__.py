"""Generates the bindings' constants and rows. Usage: python3 bindings/generate HEADER FOLDER"""

import sys
from pathlib import Path

import cpp
import go
import header
import swift

declared = header.read(Path(sys.argv[1]).read_text(encoding="utf-8"))
for name, lines in (cpp.files(declared) | go.files(declared) | swift.files(declared)).items():
    path = Path(sys.argv[2], name)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join(lines) + "\n", encoding="utf-8", newline="\n")
    print(name)
