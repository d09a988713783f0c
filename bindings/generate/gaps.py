"""Finds what a binding has neither generated nor written by hand."""

import re
from pathlib import Path

from model import Api

BINDINGS = Path(__file__).parent.parent


def find(api: Api, language: str, sources: str, generated: dict[str, list[str]], left_out: set[str]) -> list[str]:
    """Returns the functions that the code never names, and the fields that no file with their row's name reads."""
    folder = BINDINGS / language
    texts = {path: path.read_text(encoding="utf-8") for path in folder.glob(sources) if "_test" not in path.name}
    texts |= {folder / name: "\n".join(lines) for name, lines in generated.items()}
    files = [set(re.findall(r"\w+", re.sub(r"//.*", "", text))) for text in texts.values()]
    named = set().union(*files)
    missing = [name for name in api.functions if name not in named]
    for row in api.rows.values():
        read = set().union(*(words for words in files if row.c_name in words))
        fields = (field for field in row.fields if field.type.kind != "parent")
        missing += [f"{row.c_name}.{field.c_name}" for field in fields if field.c_name not in read]
    return [name for name in missing if name not in left_out]
