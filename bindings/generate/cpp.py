"""Writes the mechanical part of the C++ binding."""

import cpp_names as names
from text import NOTICE, as_noun, comment_lines, indented, pascal_case
from vocabulary import PATHS, STRINGS, Type

from model import KEPT, Api, Call, Enum, Field, Handle, Option, Property, Row, required

SOURCES, LEFT_OUT = "hfcache/**/*.hpp", names.LEFT_OUT
NUMBERS = {"size": "std::uint64_t", "count": "std::size_t", "parent": "std::size_t", "bool": "bool", "double": "double"}
NUMBERS |= {kind: f"std::{kind}_t" for kind in ("uint32", "int32", "int64")}
spellings = {"NULL": "unset"}


def comment(text: str) -> list[str]:
    return comment_lines("///", text, spellings)


def type_name(c_name: str) -> str:
    return names.INPUTS[c_name][0] if c_name in names.INPUTS else names.NAMES.get(c_name, pascal_case(c_name))


def type_of(kind: Type) -> str:
    plain = dict.fromkeys(STRINGS, "std::string") | dict.fromkeys(PATHS, "Path") | NUMBERS
    name = (plain | {"repo": "Repo", "time": "Time", "duration": "Duration"}).get(kind.kind) or type_name(kind.c_name)
    return f"std::optional<{name}>" if kind.is_optional else name


def from_c(kind: Type, value: str, repo_type: str = "") -> str:
    optional = "optional_" if kind.is_optional else ""
    if kind.kind in STRINGS | PATHS | {"time"}:
        return f"detail::to_{optional}{'path' if kind.kind in PATHS else 'time' if kind.kind == 'time' else 'string'}({value})"
    if kind.kind == "repo":
        return f"detail::to_{optional}repo({repo_type}, {value})"
    return f"{type_of(kind)}({value})" if kind.kind in ("enum", "duration") else value


def to_c(kind: Type, value: str) -> str:
    """The arguments for `detail::call`, which converts strings, paths and numbers itself."""
    if kind.kind == "repo":
        return f"detail::type_of({value}), detail::id_of({value})"
    return f"detail::build({value})" if kind.kind == "handle" else value


def members(c_name: str) -> list[str]:
    return ["", f'#include "../members/{c_name.removeprefix("hfc_")}.hpp"'] if c_name in names.MEMBERS else []


def enum_lines(enum: Enum) -> list[str]:
    body = []
    for constant in enum.constants:
        body += [*comment(constant.comment), f"{names.NAMES.get(constant.c_name, constant.name)} = {constant.c_name},"]
    head = f"enum class {type_name(enum.c_name)} : {enum.c_name} {{"
    return [*comment(enum.comment), head, *indented("    ", body), "};", ""]


def struct(c_name: str, text: str, fields: list[tuple[str, str]]) -> list[str]:
    """`fields` has the comment and the declaration of each."""
    body = [line for about, declaration in fields for line in [*comment(about), f"{declaration};"]]
    return [*comment(text), f"struct {type_name(c_name)} {{", *indented("    ", body), *members(c_name), "};", ""]


def detail(head: str, body: list[str]) -> list[str]:
    return ["namespace detail {", f"inline {head} {{", *indented("    ", body), "}", "} // namespace detail", ""]


def row_member(api: Api, row: Row, field: Field) -> tuple[str, str]:
    """Returns a member's type, and the expression that reads it from `row`."""
    if field not in row.children:
        kind = required(field.type) if f"{row.c_name}.{field.c_name}" in names.NEVER_UNSET else field.type
        return type_of(kind), from_c(kind, f"row.{field.c_name}", f"row.{field.partner}")
    owner = next(it for it in api.handles.values() if any(found.type.c_name == row.c_name for found in it.properties))
    children = f"list<{owner.list_of(field.type.c_name).function}>(owner, row.{field.c_name}, row.{field.partner})"
    if owner.kind == "List":
        return f"std::vector<{type_of(field.type)}>", f"{children}.to_vector()"
    return f"List<{type_of(field.type)}>", children


def row_lines(api: Api, row: Row) -> list[str]:
    name, fields, body = type_name(row.c_name), [], []
    for field in row.fields:
        member, (kind, value) = names.NAMES.get(f"{row.c_name}.{field.c_name}", field.name), row_member(api, row, field)
        fields.append((field.comment, f"{kind} {member}{{}}"))
        body.append(f"value.{member} = {value};")
    head = f"{name} convert(const {row.c_name} &row, const Shared &{'owner' if row.children else ''})"
    return struct(row.c_name, row.comment, fields) + detail(head, [f"{name} value;", *body, "return value;"])


def option_member(option: Option) -> tuple[str, str]:
    """Returns a member's declaration, and the statement that passes it on."""
    if option.function in names.OPTIONS:
        return names.OPTIONS[option.function]
    name, first, kind = names.NAMES.get(option.function, option.name), option.values[0], required(option.values[-1])
    start = f"{'call' if option.can_fail else 'get'}({option.function}, options, "
    if "Key" in first.marks:
        loop = f"for (const auto &[key, value] : given.{name}) {start}key, {to_c(kind, 'value')});"
        return f"std::map<{type_of(first)}, {type_of(kind)}> {name}{{}}", loop
    if "Each" in kind.marks:
        loop = f"for (const auto &value : given.{name}) {start}{to_c(kind, 'value')});"
        return f"std::vector<{type_of(kind)}> {name}{{}}", loop
    has_default = names.INPUTS.get(kind.c_name, ("", False))[1]
    if has_default or (kind.kind in ("bool", "enum") and "Overriding" not in kind.marks):
        return f"{type_of(kind)} {name}{{}}", f"{start}{to_c(kind, f'given.{name}')});"
    return f"std::optional<{type_of(kind)}> {name}{{}}", f"if (given.{name}) {start}{to_c(kind, f'*given.{name}')});"


def options_lines(handle: Handle) -> list[str]:
    c_name, found = handle.c_name, [(option.comment, *option_member(option)) for option in handle.options]
    body = [f"Owned<{c_name}> options({c_name}_new());", *(code for _, _, code in found), "return options;"]
    fields = [(about, declaration) for about, declaration, _ in found if declaration]
    head = f"Owned<{c_name}> build([[maybe_unused]] const {type_name(c_name)} &given)"
    return struct(c_name, handle.comment, fields) + detail(head, body)


def property_of(found: Property, handle: str) -> tuple[str, str]:
    """Returns a property's type, and the expression that reads it. One of the info row is read from `info`."""
    kind, function, raw = type_of(found.type), found.function, f"{handle}.get()"
    if found.member:
        return kind, from_c(found.type, f"info.{found.member.c_name}", f"info.{found.member.partner}")
    return {
        "getter": (kind, from_c(found.type, f"{function}({raw})")),
        "row": (kind, f"detail::{'optional' if found.type.is_optional else 'one'}_row({function}, {raw})"),
        "rows": (f"List<{kind}>", f"detail::whole_list<{function}>({handle})"),
        "strings": (
            f"std::vector<{kind}>",
            f"detail::to_{'paths' if found.type.kind in PATHS else 'strings'}({function}, {raw})",
        ),
    }[found.source]


def info_statement(handle: Handle, pointer: str) -> list[str]:
    return [f"const {handle.info[1]} info = detail::raw_row({handle.info[0]}, {pointer}.get());"] if handle.info else []


def value_lines(api: Api, handle: Handle) -> list[str]:
    name, head = type_name(handle.c_name), f"take(Owned<{handle.c_name}> owned)"
    if handle.kind == "List":
        (rows,) = api.top_properties(handle)
        whole = f"return whole_list<{rows.function}>(share(std::move(owned))).to_vector();"
        return detail(f"std::vector<{type_of(rows.type)}> {head}", [whole])
    body = [f"const auto handle = {'share(std::move(owned))' if api.lists(handle) else 'std::move(owned)'};"]
    body += [*info_statement(handle, "handle"), f"{name} value;"]
    fields = []
    for found in handle.properties:
        kind, value = property_of(found, "handle")
        fields.append((as_noun(found.comment), f"{kind} {found.name}{{}}"))
        body.append(f"value.{found.name} = {value};")
    return struct(handle.c_name, handle.comment, fields) + detail(f"{name} {head}", [*body, "return value;"])


def parameter(api: Api, field: Field) -> tuple[str, str]:
    """Returns a parameter's declaration, and the default that it has if those after it have one too."""
    kind = field.type
    if kind.kind in STRINGS:
        if kind.is_optional:
            return f"std::optional<std::string_view> {field.name}", "{}"
        return f"std::string_view {field.name}", '"main"' if kind.kind == "revision" else ""
    if kind.kind not in PATHS | {"repo", "handle"}:
        return f"{type_of(kind)} {field.name}", ""
    is_options = kind.kind == "handle" and api.handles[kind.c_name].kind == "Options"
    has_default = kind.is_optional or kind.is_control or is_options or names.INPUTS.get(kind.c_name, ("", False))[1]
    return f"const {type_of(kind)} &{field.name}", "{}" if has_default else ""


def result_type(api: Api, result: Type | None) -> str:
    if not result:
        return "void"
    name = type_of(result.content or result)
    if not result.content and result.kind == "handle" and api.handles[result.c_name].kind == "List":
        name = f"std::vector<{type_of(api.top_properties(api.handles[result.c_name])[0].type)}>"
    return f"std::optional<{name}>" if "OutIfFound" in result.marks else name


def signature(api: Api, call: Call, is_declaration: bool) -> str:
    first = ["repo", "filename"] if call.c_name in names.FILENAME_FIRST else []
    ordered = sorted(call.parameters, key=lambda it: first.index(it.name) if it.name in first else len(first))
    pairs = [parameter(api, field) for field in ordered]
    if call.takes_control and not any(field.type.is_control for field in ordered):
        pairs.append(("const Control &control", "{}"))
    texts, has_default = [], is_declaration
    for text, default in reversed(pairs):
        has_default = has_default and bool(default)
        texts.append(f"{text} = {default}" if has_default else text)
    scope = f"{type_name(call.receiver.c_name)}::" if call.receiver and not is_declaration else ""
    name = names.NAMES.get(call.c_name, call.name)
    return f"{result_type(api, call.result)} {scope}{name}({', '.join(reversed(texts))}){' const' if call.receiver else ''}"


def call_body(api: Api, call: Call) -> list[str]:
    body, arguments, result = [], [call.c_name, *(["handle_.get()"] if call.receiver else [])], call.result
    for field in call.parameters:
        handle = api.handles.get(field.type.c_name)
        if handle and handle.control_setter:
            body += [
                f"const auto built = detail::build({field.name});",
                f"detail::get({handle.control_setter}, built, control);",
            ]
            arguments.append("built")
        elif handle and (handle.kind in KEPT or field.type.is_control):
            arguments.append(f"detail::Access::handle({field.name}).get()")
        else:
            arguments.append(to_c(field.type, field.name))
    listed = ", ".join(arguments)
    if not result:
        return [*body, f"detail::{'call' if call.can_fail else 'get'}({listed});"]
    if not call.can_fail:
        return [*body, f"return {from_c(result, f'detail::get({listed})')};"]
    if result.kind != "handle":
        return [*body, f"return {from_c(result, f'detail::compute<{result.c_name or type_of(result)}>({listed})')};"]
    body.append(f"auto out = detail::make<{result.c_name}>({listed});")
    if "OutIfFound" in result.marks:
        body.append("if (!out) return std::nullopt;")
    value, handle = "detail::take(std::move(out))", api.handles[result.c_name]
    if result.content and result.content.kind != "row":
        value = from_c(result.content, "hfc_string_data(out.get())")
    elif result.content:
        value += ".at(0)" if handle.kind == "List" else f".{handle.list_of(result.content.c_name).name}.value()"
    return [*body, f"return {value};"]


def class_lines(api: Api, handle: Handle, calls: list[Call]) -> list[str]:
    name, c_name = type_name(handle.c_name), handle.c_name
    body = [f"{name}({name} &&) = default;", f"{name} &operator=({name} &&) = default;"]
    for found in handle.properties:
        kind, value = property_of(found, "handle_")
        code = " ".join([*(info_statement(handle, "handle_") if found.member else []), f"return {value};"])
        body += ["", *comment(as_noun(found.comment)), f"{kind} {found.name}() const {{ {code} }}"]
    if handle.kind == "Guard":
        body += ["", "/// Ends it now.", "void release() noexcept { handle_.reset(); }"]
    for call in calls:
        if call.receiver is handle:
            body += ["", *comment(call.comment), f"{signature(api, call, True)};"]
    private = [
        "friend detail::Access;",
        f"explicit {name}(detail::Owned<{c_name}> handle) : handle_(std::move(handle)) {{}}",
    ]
    lines = [*comment(handle.comment), f"class [[nodiscard]] {name} {{", "public:", *indented("    ", body)]
    lines += [
        *members(c_name),
        "",
        "private:",
        *indented("    ", [*private, f"std::shared_ptr<{c_name}> handle_;"]),
        "};",
        "",
    ]
    return lines + detail(f"{name} take(Owned<{c_name}> owned)", [f"return Access::wrap<{name}>(std::move(owned));"])


def call_lines(api: Api, call: Call) -> list[str]:
    head = f"inline {signature(api, call, not call.receiver)} {{"
    return [*([] if call.receiver else comment(call.comment)), head, *indented("    ", call_body(api, call)), "}", ""]


def part(summary: str, includes: list[str], parts: list[list[str]]) -> list[str]:
    # hfcache.hpp has found the C header beside itself, also when that folder is not on the include path.
    top = [f'#include "{name}"' for name in includes] or ["#ifndef HFCACHE_H", "#include <hfcache.h>", "#endif"]
    top = [NOTICE, f"// {summary}", "// clang-format off", "#pragma once", "", *top, "", "namespace hfcache {", ""]
    return [*top, *(line for lines in parts for line in lines), "} // namespace hfcache"]


def files(api: Api) -> dict[str, list[str]]:
    calls = [call for call in api.calls if call.c_name not in names.BY_HAND]
    for enum in api.enums:
        spellings.update(
            {it.c_name: f"{type_name(enum.c_name)}::{names.NAMES.get(it.c_name, it.name)}" for it in enum.constants}
        )
    spellings.update(
        {
            it.c_name: f"{type_name(it.receiver.c_name)}::{names.NAMES.get(it.c_name, it.name)}"
            for it in calls
            if it.receiver
        }
    )
    handles = [handle for handle in api.handles.values() if handle.c_name not in names.BY_HAND]
    classes = [handle for handle in handles if handle.kind in KEPT or handle.c_name in names.LAZY]
    values = [value_lines(api, it) for it in handles if it.kind in ("Value", "List") and it not in classes]
    frees = [f"    void operator()({name} *handle) const noexcept {{ {name}_free(handle); }}" for name in api.handles]
    kept = [f"class {type_name(it.c_name)};" for it in api.handles.values() if it.kind in KEPT or it in classes]
    parts = {
        "constants": part("The constants, as scoped enums.", [], [enum_lines(enum) for enum in api.enums]),
        "handles": part(
            "The deleter for every C handle.",
            [],
            [[*kept, "", "namespace detail {", "struct Free {", *frees, "};", "} // namespace detail", ""]],
        ),
        "rows": part(
            "The structs that mirror a C row.",
            ["../file_info.hpp", "../list.hpp", "../repo.hpp"],
            [row_lines(api, row) for row in api.plain_rows(names.BY_HAND)],
        ),
        "options": part(
            "The options of calls.",
            ["../patterns.hpp", "../repo.hpp", "../transport.hpp", "../tree.hpp"],
            [options_lines(it) for it in handles if it.kind == "Options"],
        ),
        "values": part("The results that are plain values.", ["rows.hpp"], values),
        "objects": part(
            "The cache, the Hub client and the other objects, with their calls.",
            ["../control.hpp", "../target.hpp", "../writer.hpp", "options.hpp"],
            [class_lines(api, it, calls) for it in classes],
        ),
        "calls": part(
            "The bodies of the objects' calls, and the free functions.",
            ["../download.hpp", "../job.hpp", "../update.hpp", "objects.hpp"],
            [call_lines(api, call) for call in calls],
        ),
    }
    return {f"hfcache/generated/{name}.hpp": lines for name, lines in parts.items()}
