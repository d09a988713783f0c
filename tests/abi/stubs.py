"""Writes C that defines what a header declares, so that abidiff sees C's types and not Rust's.

Constants are macros, which leave no trace in a library. Each becomes a function that has its value in its name.
"""

import re
import sys
from pathlib import Path

header = re.sub(r"^ *///.*\n", "", Path(sys.argv[1]).read_text(), flags=re.M)
print(header)
for declaration in re.findall(r"^(?!typedef)[\w ]+[ *]hfc_\w+\([^)]*\)", header, re.M):
    print(f"{declaration} {{ __builtin_trap(); }}")
for name, value in re.findall(r"^#define (HFC_(?!VERSION)\w+) (\d+)", header, re.M):
    print(f"void {name}_is_{value}(void) {{}}")
