"""Writes the mechanical part of the npm package: a table of the ABI, which lib/ reads, and the TypeScript types."""

import json
from typing import Any

from text import NOTICE, as_noun, camel_case, comment_lines, indented, pascal_case
from vocabulary import OUTS, PATHS, STRINGS, Type

from model import Api, Declaration, Handle, Option, Property, Row, required

# The package offers an app's common tasks, and not every call.
SOURCES, LEFT_OUT = "", set[str]()
RESULTS = ["hfc_lookup", "hfc_model_list", "hfc_keep_list", "hfc_plan", "hfc_report", "hfc_scan", "hfc_update_list"]
OPTIONS = [f"hfc_{name}_options" for name in ("cache", "hub", "download", "scan", "delete", "prune")]
ROWS = ["hfc_error_info", "hfc_job_result", "hfc_model_facts", "hfc_notice", "hfc_progress"]

C_TYPES = dict.fromkeys(STRINGS | PATHS | {"repo"}, "str") | {"bool": "bool", "double": "double"}
C_TYPES |= dict.fromkeys(["count", "index", "length", "parent"], "size_t") | {"time": "int64_t"}
C_TYPES |= {"size": "uint64_t", "duration": "uint64_t"} | {it: f"{it}_t" for it in ("uint32", "int32", "int64")}
TYPES = dict.fromkeys(STRINGS | PATHS, "string") | {"repo": "Repo", "bool": "boolean", "time": "Date | null"}
spellings = {"NULL": "null"}


def comment(text: str) -> list[str]:
    lines = comment_lines(" *", text, spellings)
    return [f"/*{lines[0][1:]} */"] if len(lines) == 1 else ["/**", *lines, " */"]


def c_type(api: Api, kind: Type | None) -> str:
    if not kind:
        return "void"
    if "First" in kind.marks:
        return "size_t"
    if kind.kind == "enum" and not kind.marks & OUTS:
        return "int32_t" if any(it.is_signed and it.c_name == kind.c_name for it in api.enums) else "uint32_t"
    return "void *" if kind.marks & OUTS else C_TYPES.get(kind.kind, "void *")


def type_of(kind: Type) -> str:
    name = TYPES.get(kind.kind) or (pascal_case(kind.c_name) if kind.c_name else "number")
    return f"{name} | null" if kind.is_optional else name


def value(kind: Type) -> dict[str, Any]:
    return {"kind": kind.kind} | ({"type": kind.c_name} if kind.c_name else {})


def interface(c_name: str, text: str, members: list[tuple[str, str]]) -> list[str]:
    body = [line for about, member in members for line in [*comment(about), f"{member};"]]
    return ["", *comment(text), f"export interface {pascal_case(c_name)} {{", *indented("  ", body), "}"]


def function_entry(api: Api, declaration: Declaration) -> dict[str, Any]:
    types = [kind for _, kind in declaration.members]
    outs = [kind.c_name for kind in types if kind.marks & OUTS and kind.kind == "handle"]
    return {"result": c_type(api, declaration.result), "parameters": [c_type(api, it) for it in types], "outs": outs}


def row_entry(api: Api, row: Row) -> dict[str, Any]:
    fields = [
        {"name": camel_case(it.name), "member": it.c_name, "partner": it.partner} | value(it.type)
        for it in row.fields
        if it.type.kind != "parent"
    ]
    return {
        "layout": {name: c_type(api, kind) for name, kind in api.declarations[row.c_name].members},
        "fields": fields,
    }


def row_lines(row: Row) -> list[str]:
    fields = [it for it in row.fields if it.type.kind != "parent"]
    members = [(it.comment, f"{camel_case(it.name)}: {type_of(it.type)}{'[]' * (it in row.children)}") for it in fields]
    return interface(row.c_name, row.comment, members)


def result_entry(api: Api, handle: Handle) -> dict[str, Any]:
    def entry(found: Property) -> dict[str, Any]:
        return {"name": camel_case(found.name), "source": found.source, "getter": found.function} | value(found.type)

    properties = [entry(it) for it in api.top_properties(handle) if not it.member]
    if handle.info:
        properties.append(
            {"name": "", "source": "info", "getter": handle.info[0], "kind": "row", "type": handle.info[1]}
        )
    return {"lists": [entry(it) for it in api.lists(handle)], "properties": properties}


def result_lines(api: Api, handle: Handle) -> list[str]:
    members = [
        (as_noun(it.comment), f"{camel_case(it.name)}: {type_of(it.type)}{'[]' * (it.source in ('rows', 'strings'))}")
        for it in api.top_properties(handle)
    ]
    return [] if handle.kind == "List" else interface(handle.c_name, handle.comment, members)


def plain_options(handle: Handle) -> list[Option]:
    return [option for option in handle.options if all(kind.kind != "callback" for kind in option.values)]


def option_entry(option: Option) -> dict[str, Any]:
    is_each = any("Each" in kind.marks for kind in option.values)
    return {"setter": option.function, "isEach": is_each, "values": [value(kind) for kind in option.values]}


def option_type(option: Option) -> str:
    names = ["Repo | string" if kind.kind == "repo" else type_of(required(kind)) for kind in option.values]
    if len(names) == 2:
        return f"Partial<Record<{names[0]}, {names[1]}>>"
    if not names:
        return "boolean"
    return f"ReadonlyArray<{names[0]}>" if "Each" in option.values[0].marks else names[0]


def table(name: str, kind: str, entries: dict[str, Any]) -> list[str]:
    lines = [f"  {key}: {json.dumps(entry)}," for key, entry in entries.items()]
    return ["", f"/** @type {{Record<string, {kind}>}} */", f"export const {name} = {{", *lines, "};"]


def files(api: Api) -> dict[str, list[str]]:
    spellings.update({it.c_name: f'"{camel_case(it.name)}"' for enum in api.enums for it in enum.constants})
    results, options = ([api.handles[name] for name in names] for names in (RESULTS, OPTIONS))
    used = {*ROWS, *(it.type.c_name for handle in results for it in handle.properties)}
    infos = {handle.info[1] for handle in results if handle.info}
    rows = [row for row in api.rows.values() if row.c_name in used | infos]
    used |= {field.type.c_name for row in rows for field in row.fields} | {"hfc_repo_type"}
    used |= {kind.c_name for handle in options for option in handle.options for kind in option.values}
    enums = [enum for enum in api.enums if enum.c_name in used]
    functions = {name: function_entry(api, api.declarations[name]) for name in api.functions}

    abi = [NOTICE, '/** @import { FunctionEntry, OptionEntry, ResultEntry, RowEntry } from "../lib/schema.js" */']
    abi += table("FUNCTIONS", "FunctionEntry", functions)
    abi += table(
        "CONSTANTS",
        "Record<string, number>",
        {enum.c_name: {camel_case(it.name): it.value for it in enum.constants} for enum in enums},
    )
    abi += table("ROWS", "RowEntry", {row.c_name: row_entry(api, row) for row in rows})
    abi += table("RESULTS", "ResultEntry", {it.c_name: result_entry(api, it) for it in results})
    abi += table(
        "OPTIONS",
        "Record<string, OptionEntry>",
        {it.c_name: {camel_case(option.name): option_entry(option) for option in plain_options(it)} for it in options},
    )

    types = [NOTICE, 'import type { Patterns, Repo } from "../index.js";']
    for enum in enums:
        names = " | ".join(f'"{camel_case(it.name)}"' for it in enum.constants)
        types += ["", *comment(enum.comment), f"export type {pascal_case(enum.c_name)} = {names};"]
    types += [line for row in rows if row.c_name not in infos for line in row_lines(row)]
    types += [line for handle in results for line in result_lines(api, handle)]
    for handle in options:
        members = [(it.comment, f"{camel_case(it.name)}?: {option_type(it)}") for it in plain_options(handle)]
        types += interface(handle.c_name, handle.comment, members)
    return {"generated/abi.js": abi, "generated/types.d.ts": types}
