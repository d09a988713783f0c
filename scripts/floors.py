"""Checks that calls in src/ only go down: see "Floors" in docs/architecture.md. Give another src/ to check that one."""

import graphlib
import re
import sys
from collections.abc import Iterator
from pathlib import Path

FLOORS = ["base", "fs", "disk", "read", "model", "write", "change", "pull", "http", "ffi", "serve", "cli"]
OPENS_FILE = re.compile(r"File::open\(|\bfs::read\(|fs::read_to_string\(|open_for_reading\(")
MAY_OPEN = {"fs/read.rs", "fs/unix.rs", "fs/windows.rs"}

Module = tuple[str, ...]


def module_of(path: Path) -> Module:
    parts = path.with_suffix("").parts
    if parts[0] == "fs" and parts[-1].endswith(("unix", "windows")):
        return ("fs", "access" if parts[-1].startswith("access") else "platform")
    return parts[:-1] if parts[-1] == "mod" else parts


def code_of(path: Path) -> str:
    """Without comments, and without the unit tests at its end."""
    return re.sub(r"(?m)^\s*//.*", "", path.read_text().partition("#[cfg(test)]")[0])


def leaves(tree: str) -> Iterator[str]:
    """The paths of `a::{b, c::{d, e}}`."""
    prefix, brace, rest = tree.strip().partition("{")
    if not brace:
        yield prefix.partition(" as ")[0]
        return
    depth, start = 0, 0
    for index, char in enumerate(rest):
        depth += (char == "{") - (char == "}")
        if depth < 0 or (char == "," and depth == 0):
            yield from (prefix + leaf for leaf in leaves(rest[start:index]) if leaf)
            start = index + 1


def paths_in(code: str, here: Module) -> Iterator[Module]:
    trees = re.findall(r"\buse ((?:crate|super|self)::[^;]+);", code)
    inline = re.findall(r"(?<![\w:$])(?:crate|super)(?:::\w+)+", re.sub(r"\buse [^;]+;", "", code))
    for text in [leaf for tree in trees for leaf in leaves(tree)] + inline:
        path = here
        for part in text.split("::"):
            path = (
                () if part == "crate" else path[:-1] if part == "super" else path if part == "self" else (*path, part)
            )
        yield path


def circle_in(graph: dict[Module, set[Module]]) -> Iterator[str]:
    try:
        graphlib.TopologicalSorter(graph).prepare()
    except graphlib.CycleError as error:
        yield "a circle: " + " <- ".join("::".join(module) for module in error.args[1])


def problems(top: Path) -> Iterator[str]:
    files = {path.relative_to(top): code_of(path) for path in sorted(top.rglob("*.rs"))}
    for path in [path for path in files if path.parts[0] not in FLOORS]:
        del files[path]
        if path.name not in ("lib.rs", "main.rs") or len(path.parts) > 1:
            yield f"{path} is on no floor"
    modules = {module_of(path) for path in files}
    # A method of the cache is called without an import.
    methods = {
        name: path.parts[0]
        for path, code in files.items()
        for block in re.findall(r"(?ms)^impl Cache \{.*?^\}", code)
        for name in re.findall(r"\bfn (\w+)", block)
    }
    # The siblings in each folder, be they files or folders, with what each uses.
    graph: dict[Module, set[Module]] = {}
    for path, code in files.items():
        here = module_of(path)
        called = {methods.get(name) for name in re.findall(r"\bcache(?:\(\))?\s*\.(\w+)\(", code)}
        for block in re.findall(r"(?ms)^impl Cache \{.*?^\}", code):
            called |= {methods.get(name) for name in re.findall(r"\bself\s*\.(\w+)\(", block)}
        for target in paths_in(code, here):
            used = max((target[:end] for end in range(len(target) + 1) if target[:end] in modules), key=len, default=())
            if not used:
                yield f"{path} imports {'::'.join(target)} through lib.rs, and not from where it is defined"
                continue
            called.add(used[0])
            common = next(
                (index for index, pair in enumerate(zip(here, used, strict=False)) if pair[0] != pair[1]), None
            )
            if common is not None:
                graph.setdefault(here[: common + 1], set()).add(used[: common + 1])
            elif used != here:
                graph.setdefault(here, set()).add(used)
        for floor in sorted(filter(None, called)):
            if FLOORS.index(floor) > FLOORS.index(here[0]):
                yield f"{path} calls up into {floor}/"
        if here[0] not in ("serve", "cli") and path.as_posix() not in MAY_OPEN and OPENS_FILE.search(code):
            yield f"{path} opens a file for reading; call fs/read.rs"
    yield from circle_in(graph)


if __name__ == "__main__":
    found = list(problems(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).parent.parent / "src"))
    sys.exit("\n".join(found) if found else 0)
