"""Reads the constants, rows and handles of `hfcache.h`."""

import re
import textwrap
from dataclasses import dataclass

import names

NOTICE = "// Code generated from hfcache.h by `make header`. DO NOT EDIT."
COMMENT = r"((?:^ *///.*\n)+)"


@dataclass
class Constant:
    c_name: str
    name: str
    """In lower case, without the prefix of its type."""
    comment: str


@dataclass
class Enum:
    c_name: str
    is_signed: bool
    prefix: str
    """What its constants have after `HFC_`, in lower case."""
    comment: str
    constants: list[Constant]


@dataclass
class Field:
    c_name: str
    name: str
    kind: str
    """One of text, file, folder, repo and time, or else the C type."""
    is_optional: bool
    comment: str


@dataclass
class Row:
    c_name: str
    comment: str
    fields: list[Field]

    def ordered(self, orders: dict[str, str]) -> list[Field]:
        first = orders.get(self.c_name, "").split()
        return sorted(self.fields, key=lambda field: first.index(field.name) if field.name in first else len(first))


@dataclass
class Header:
    enums: list[Enum]
    rows: list[Row]
    handles: list[str]


def prose(comment: str) -> str:
    return " ".join(comment.replace("///", " ").split())


def read_enum(comment: str, sign: str, c_name: str, body: str) -> Enum:
    parts = re.fullmatch(r"(.*?)(?:: one of `HFC_(\w+)\*`\.)?", prose(comment))
    assert parts
    summary, prefix = parts[1].removesuffix(".") + ".", parts[2] or ""
    constants = []
    for text, name in re.findall(COMMENT + r"#define (\w+)", body, re.MULTILINE):
        if not name.startswith(f"HFC_{prefix}") or not (prefix or c_name == "hfc_status"):
            raise SystemExit(f"the comment of {c_name} must end with ': one of `HFC_PREFIX_*`.', and fit {name}")
        constants.append(Constant(name, name.removeprefix(f"HFC_{prefix}").lower(), prose(text)))
    return Enum(c_name, sign != "u", prefix.lower(), summary, constants)


def read_field(comment: str, c_type: str, c_name: str) -> Field:
    name, kind = c_name, c_type.strip()
    if c_name == "repo_id":
        name = kind = "repo"
    elif c_name.endswith("_ns"):
        name, kind = c_name.removesuffix("_ns"), "time"
    elif c_name == "path" or c_name.endswith("_path"):
        kind = "folder" if re.match(r"(The|Its|The \w+'s) folder", prose(comment)) else "file"
    elif kind == "const char *":
        kind = "text"
    return Field(c_name, name, kind, "*" in c_type and "NULL" in comment, prose(comment))


def read_row(comment: str, body: str, c_name: str) -> Row:
    fields = [read_field(*found) for found in re.findall(COMMENT + r" *(.*[ *])(\w+);", body, re.MULTILINE)]
    # A repo's type and id are one value in the bindings.
    has_repo = any(field.kind == "repo" for field in fields)
    return Row(c_name, prose(comment), [field for field in fields if not (has_repo and field.c_name == "repo_type")])


def read(text: str) -> Header:
    enums = re.findall(COMMENT + r"typedef (u?)int32_t (\w+);\n((?:.+\n)*)", text, re.MULTILINE)
    rows = re.findall(COMMENT + r"typedef struct \{\n((?: .*\n)+)\} (\w+);", text, re.MULTILINE)
    return Header(
        [read_enum(*found) for found in enums],
        [read_row(*found) for found in rows if found[2] not in names.HAND_WRITTEN_ROWS],
        sorted(re.findall(r"^typedef struct (\w+) \1;", text, re.MULTILINE)),
    )


def pascal_case(name: str) -> str:
    return "".join(names.INITIALISMS.get(word, word.capitalize()) for word in name.removeprefix("hfc_").split("_"))


def comment_lines(prefix: str, text: str, spellings: dict[str, str]) -> list[str]:
    """Wraps a comment, with C's names replaced by a binding's own."""
    text = re.sub(r"\w+", lambda word: spellings.get(word[0], word[0]), text)
    return textwrap.wrap(text, 120, initial_indent=prefix, subsequent_indent=prefix, break_on_hyphens=False)
