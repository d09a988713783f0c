"""Writes C that defines what a header declares, so that abidiff sees C's types and not Rust's.

Constants are macros, which leave no trace in a library, and a row may grow at its end. So each constant and each field
becomes a function of its own, with its value or its position in its name.
"""

import re
import sys
from pathlib import Path

ROW = re.compile(r"^typedef struct \{\n(.*?)^\} (\w+);", re.MULTILINE | re.DOTALL)
BODY = "{ __builtin_trap(); }"

header = re.sub(r"^ *///.*\n", "", Path(sys.argv[1]).read_text(), flags=re.MULTILINE)
print(ROW.sub(r"typedef struct \2 \2;", header))
for declaration in re.findall(r"^(?!typedef)[\w ]+[ *]hfc_\w+\([^)]*\)", header, re.MULTILINE):
    print(declaration, BODY)
for name, value in re.findall(r"^#define (HFC_(?!VERSION)\w+) (\d+)", header, re.MULTILINE):
    print(f"void {name}_is_{value}(void)", BODY)
for fields, row in ROW.findall(header):
    for position, (kind, name) in enumerate(re.findall(r"(.*[ *])(\w+);", fields)):
        print(f"{kind}{row}_field_{position}_is_{name}(void)", BODY)
