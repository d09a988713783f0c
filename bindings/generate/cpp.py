"""Writes the C++ binding's enums, rows and handle deleter."""

import names
from header import NOTICE, Constant, Enum, Field, Header, Row, comment_lines, pascal_case


def type_name(c_name: str) -> str:
    return names.CPP.get(c_name, pascal_case(c_name))


def constant_name(constant: Constant) -> str:
    return names.CPP.get(constant.c_name, constant.name)


def enum_lines(enum: Enum, spellings: dict[str, str]) -> list[str]:
    lines = [*comment_lines("/// ", enum.comment, spellings), f"enum class {type_name(enum.c_name)} : {enum.c_name} {{"]
    for constant in enum.constants:
        lines += comment_lines("    /// ", constant.comment, spellings)
        lines.append(f"    {constant_name(constant)} = {constant.c_name},")
    return [*lines, "};", ""]


def member(field: Field) -> tuple[str, str]:
    """Returns a member's declaration, and the expression that reads it from `row`."""
    value, name = f"row.{field.c_name}", field.name
    match field.kind, field.is_optional:
        case "text", False:
            return f"std::string {name}", f"to_string({value})"
        case "text", True:
            return f"std::optional<std::string> {name}", f"to_optional({value})"
        case "file" | "folder", False:
            return f"Path {name}", f"to_path({value})"
        case "file" | "folder", True:
            return f"std::optional<Path> {name}", f"to_optional_path({value})"
        case "repo", False:
            return f"Repo {name}", f"Repo(to_string({value}), RepoType{{row.repo_type}})"
        case "repo", True:
            return f"std::optional<Repo> {name}", f"to_repo(row.repo_type, {value})"
        case "time", _:
            return f"Time {name}", f"to_time({value})"
        case "bool", _:
            return f"bool {name} = false", value
        case kind, _ if kind.startswith("hfc_"):
            return f"{type_name(kind)} {name}{{}}", f"{type_name(kind)}{{{value}}}"
    return f"{'std::' if field.kind.endswith('_t') else ''}{field.kind} {name} = 0", value


def row_lines(row: Row, spellings: dict[str, str]) -> list[str]:
    name, fields = type_name(row.c_name), row.ordered(names.CPP_ORDER)
    lines = [*comment_lines("/// ", row.comment, spellings), f"struct {name} {{"]
    for field in fields:
        lines += [*comment_lines("    /// ", field.comment, spellings), f"    {member(field)[0]};"]
    lines += ["};", "", "namespace detail {", f"inline {name} convert(const {row.c_name} &row, const Shared &) {{"]
    lines += [f"    {name} value;", *(f"    value.{field.name} = {member(field)[1]};" for field in fields)]
    return [*lines, "    return value;", "}", "} // namespace detail", ""]


def part(summary: str, includes: list[str], body: list[str]) -> list[str]:
    top = [NOTICE, f"// {summary}", "#pragma once", "", *includes, ""]
    return [*top, "namespace hfcache {", "", *body, "} // namespace hfcache"]


def files(header: Header) -> dict[str, list[str]]:
    spellings = {"NULL": "unset"} | {
        constant.c_name: f"{type_name(enum.c_name)}::{constant_name(constant)}"
        for enum in header.enums
        for constant in enum.constants
    }
    enums = [line for enum in header.enums for line in enum_lines(enum, spellings)]
    rows = [line for row in header.rows for line in row_lines(row, spellings)]
    frees = [
        f"    void operator()({name} *handle) const noexcept {{ {name}_free(handle); }}" for name in header.handles
    ]
    deleter = ["namespace detail {", "struct Free {", *frees, "};", "} // namespace detail", ""]
    # hfcache.hpp has found the C header beside itself, also when that folder is not on the include path.
    c_header = ["#ifndef HFCACHE_H", "#include <hfcache.h>", "#endif"]
    return {
        "cpp/hfcache/constants.hpp": part("The constants, as scoped enums.", c_header, enums),
        "cpp/hfcache/handles.hpp": part("The deleter for every C handle.", c_header, deleter),
        "cpp/hfcache/rows.hpp": part("The structs that mirror a C row.", ['#include "repo.hpp"'], rows),
    }
