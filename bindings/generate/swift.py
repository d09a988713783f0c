"""Writes the Swift package's constants and rows."""

import names
from header import NOTICE, Constant, Enum, Field, Header, Row, comment_lines, pascal_case

TOP = [NOTICE, "", "internal import CHFCache"]
NUMBERS = {"bool": "Bool", "double": "Double", "int32_t": "Int32", "int64_t": "Int64", "size_t": "Int"}


def type_name(c_name: str) -> str:
    return names.SWIFT.get(c_name, pascal_case(c_name))


def camel_case(name: str) -> str:
    first, _, rest = name.partition("_")
    return first + pascal_case(rest)


def constant_name(constant: Constant) -> str:
    return names.SWIFT.get(constant.c_name, camel_case(constant.name))


def struct(c_name: str, comment: str, protocols: str, body: list[str], spellings: dict[str, str]) -> list[str]:
    """Declares a struct, in an extension if it is nested. A line of `body` that starts with `///` is wrapped."""
    parent, _, name = type_name(c_name).rpartition(".")
    outer = "    " if parent else ""
    lines = [*comment_lines(f"{outer}/// ", comment, spellings), f"{outer}public struct {name}: {protocols} {{"]
    for line in body:
        if line.startswith("/// "):
            lines += comment_lines(f"{outer}    /// ", line[4:], spellings)
        else:
            lines.append(f"{outer}    {line}".rstrip())
    lines.append(f"{outer}}}")
    return ["", f"extension {parent} {{", *lines, "}"] if parent else ["", *lines]


def enum_lines(enum: Enum, spellings: dict[str, str]) -> list[str]:
    raw = "Int32" if enum.is_signed else "UInt32"
    constants = [constant for constant in enum.constants if constant.c_name not in names.NOT_IN_SWIFT]
    body = [f"public let rawValue: {raw}", f"public init(rawValue: {raw}) {{ self.rawValue = rawValue }}", ""]
    for constant in constants:
        body.append(f"/// {constant.comment}")
        body.append(f"public static let {constant_name(constant)} = Self(rawValue: .init({constant.c_name}))")
    if enum.c_name == "hfc_repo_type":
        body += ["", "public var description: String { String(c: hfc_repo_type_name(rawValue)) ?? name(in: [:]) }"]
    else:
        body += ["", "public var description: String { name(in: Self.names) }", ""]
        body.append("private static let names: [Self: String] = [")
        body += [*(f'    .{name}: "{name}",' for name in map(constant_name, constants)), "]"]
    protocols = "RawRepresentable, Hashable, Sendable, CustomStringConvertible"
    return struct(enum.c_name, enum.comment, protocols, body, spellings)


def member(field: Field) -> tuple[str, str]:
    """Returns a stored property's type, and the expression that reads it from `row`."""
    value = f"row.{field.c_name}"
    match field.kind, field.is_optional:
        case "text", False:
            return "String", f"String(required: {value})"
        case "text", True:
            return "String?", f"String(c: {value})"
        case "file" | "folder", False:
            return "Path", f"Path({value})"
        case "file" | "folder", True:
            return "Path?", f"{value} == nil ? nil : Path({value})"
        case "repo", False:
            return "Repo", f"Repo(row.repo_type, required: {value})"
        case "repo", True:
            return "Repo?", f"Repo(row.repo_type, {value})"
        case "time", _:
            return "Date?", f"Date(nanoseconds: {value})"
        case "uint64_t", _:
            return "Int64", f"Int64(clamping: {value})"
        case "uint32_t", _:
            return "Int", f"Int(clamping: {value})"
        case kind, _ if kind.startswith("hfc_"):
            return type_name(kind), f"{type_name(kind)}(rawValue: {value})"
    return NUMBERS[field.kind], value


def row_lines(row: Row, spellings: dict[str, str]) -> list[str]:
    body, assignments = [], []
    for field in row.fields:
        name, (swift_type, value) = camel_case(field.name), member(field)
        body.append(f"/// {field.comment}")
        if field.kind in ("file", "folder"):
            url, mark = camel_case(field.name.removesuffix("path") + "url"), "?" if field.is_optional else ""
            body += [
                f"public var {url}: URL{mark} {{ {name}{mark}.{field.kind} }}",
                f"private let {name}: {swift_type}",
            ]
        else:
            body.append(f"public let {name}: {swift_type}")
        assignments.append(f"    {name} = {value}")
    body += ["", f"init(_ row: {row.c_name}) {{", *assignments, "}"]
    return struct(row.c_name, row.comment, "Hashable, Sendable", body, spellings)


def files(header: Header) -> dict[str, list[str]]:
    spellings = {"NULL": "nil"} | {
        constant.c_name: f"{type_name(enum.c_name)}.{constant_name(constant)}"
        for enum in header.enums
        for constant in enum.constants
    }
    enums = [line for enum in header.enums for line in enum_lines(enum, spellings)]
    rows = [line for row in header.rows for line in row_lines(row, spellings)]
    return {
        "swift/Sources/HFCache/Generated/Constants.swift": TOP + enums,
        "swift/Sources/HFCache/Generated/Rows.swift": [*TOP, "import Foundation", *rows],
    }
