"""The types of the ABI. `src/ffi/types.rs` defines the aliases that are read here."""

from dataclasses import dataclass, replace
from typing import Any

Written = list[Any]
"""A type as it is written in Rust: its name, and then its arguments."""

PLAIN = {
    "Text": "text",
    "Secret": "secret",
    "Url": "url",
    "RevisionOrMain": "revision",
    "FilePath": "file",
    "FolderPath": "folder",
    "RepoId": "repo",
    "Time": "time",
    "Milliseconds": "duration",
    "Bytes": "bytes",
    "Index": "index",
    "Length": "length",
    "Parent": "parent",
    "OutError": "error",
    "bool": "bool",
    "u64": "size",
    "usize": "count",
    "u32": "uint32",
    "i32": "int32",
    "i64": "int64",
    "f64": "double",
}
MARKS = {"Nullable", "Each", "Key", "ZeroIsDefault", "Overriding", "Shortcut"}
MARKS |= {"Owned", "Out", "OutIfFound", "OutIfWanted", "OutValue", "Rows", "OneRow", "Info", "First", "&", "&mut"}
OUTS = {"Out", "OutIfFound", "OutIfWanted", "OutValue"}
STRINGS = {"text", "secret", "url", "revision"}
PATHS = {"file", "folder"}


@dataclass(frozen=True)
class Type:
    kind: str
    """A value of `PLAIN`, or one of enum, row, handle, callback and pointer."""
    c_name: str = ""
    """That of the enum, row, handle or callback."""
    marks: frozenset[str] = frozenset()
    """The aliases around it, from `MARKS`."""
    content: "Type | None" = None
    """What a `Holding` handle stands for."""

    @property
    def is_optional(self) -> bool:
        return "Nullable" in self.marks

    @property
    def is_control(self) -> bool:
        return self.c_name == "hfc_control"


def read_type(written: Written, kinds: dict[str, str], where: str) -> Type:
    """`kinds` says which of the C names is an enum, a row, a handle or a callback."""
    name, *arguments = written
    if name in PLAIN:
        return Type(PLAIN[name])
    if name in kinds:
        return Type(kinds[name], name)
    if written == ["*", ["c_void"]]:
        return Type("pointer")
    if name not in MARKS | {"Option", "Holding"}:
        raise SystemExit(f"{where} has the type {written}: use the aliases of src/ffi/types.rs")
    inner, *content = (read_type(argument, kinds, where) for argument in arguments)
    if name == "Holding":
        return replace(inner, content=content[0])
    return inner if name == "Option" else replace(inner, marks=inner.marks | {name})
