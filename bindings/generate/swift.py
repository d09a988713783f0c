"""Writes the mechanical part of the Swift package."""

from dataclasses import dataclass

import swift_names as names
from text import NOTICE, as_noun, camel_case, comment_lines, indented, lower_first, pascal_case
from vocabulary import PATHS, STRINGS, Type

from model import KEPT, Api, Call, Enum, Handle, Option, Property, Row, required

SOURCES, LEFT_OUT = "Sources/HFCache/**/*.swift", names.LEFT_OUT
TYPES = dict.fromkeys(STRINGS, "String") | dict.fromkeys([*PATHS, "url"], "URL") | {"repo": "Repo", "bool": "Bool"}
TYPES |= {"time": "Date?", "duration": "Duration", "size": "Int64", "count": "Int", "uint32": "Int"}
TYPES |= {"int32": "Int32", "int64": "Int64", "double": "Double"}
spellings = {"NULL": "nil"}


def comment(text: str) -> list[str]:
    return comment_lines("///", text, spellings)


def block(head: str, body: list[str]) -> list[str]:
    return [f"{head} {{", *indented("    ", body), "}"]


def type_name(c_name: str) -> str:
    return names.INPUTS[c_name][0] if c_name in names.INPUTS else names.NAMES.get(c_name, pascal_case(c_name))


def type_of(kind: Type) -> str:
    return (TYPES.get(kind.kind) or type_name(kind.c_name)) + ("?" if kind.is_optional else "")


def declare(c_name: str, text: str, protocols: str, body: list[str], sort: str = "struct") -> list[str]:
    """Declares a type, in an extension if it is nested."""
    parent, _, name = type_name(c_name).rpartition(".")
    lines = [*comment(text), *block(f"public {sort} {name}: {protocols}", body)]
    return ["", *(block(f"extension {parent}", lines) if parent else lines)]


def from_c(kind: Type, value: str, repo_type: str = "") -> str:
    """A path is left as a `Path`."""
    label = "" if kind.is_optional else "required: "
    match kind.kind:
        case "text" | "revision":
            return f"String({label or 'c: '}{value})"
        case "url":
            return f"URL(address: String(required: {value}))"
        case "file" | "folder":
            return f"Path({'c: ' if kind.is_optional else ''}{value})"
        case "repo":
            return f"Repo({repo_type}, {label}{value})"
        case "time":
            return f"Date(nanoseconds: {value})"
        case "duration":
            return f"Duration.milliseconds({value})"
        case "size" | "count" | "uint32":
            return f"{type_of(kind)}(clamping: {value})"
    return f"{type_of(kind)}(rawValue: {value})" if kind.kind == "enum" else value


def to_c(kind: Type, value: str, name: str) -> list[str]:
    """The expression of each C argument."""
    what, optional = f'"{name.replace("_", " ")}"', kind.is_optional
    match kind.kind:
        case "text" | "revision" | "secret":
            return [f"try {'optionalText' if optional else 'text'}({value}, {what})"]
        case "url":
            return [f"{value}{'?' * optional}.absoluteString"]
        case "file" | "folder":
            return [f"try {value}.map {{ try cPath($0, {what}) }}" if optional else f"try cPath({value}, {what})"]
        case "repo":
            return [f"{value}?.cType ?? 0", f"try {value}?.cID"] if optional else [f"{value}.cType", f"try {value}.cID"]
        case "size" | "uint32":
            return [f"try unsigned({value}, {what}) as {'UInt64' if kind.kind == 'size' else 'UInt32'}"]
        case "count":
            return [f"try Int(unsigned({value}, {what}) as UInt)"]
        case "duration":
            return [f"try milliseconds({value}, {what})"]
        case "handle":
            return [f"try {value}.toC(scope)" if kind.c_name in names.INPUTS else f"scope.keep({value}.handle)"]
    return [f"{value}.rawValue" if kind.kind == "enum" else value]


def enum_lines(enum: Enum) -> list[str]:
    raw, texts = "Int32" if enum.is_signed else "UInt32", []
    body = [f"public let rawValue: {raw}", f"public init(rawValue: {raw}) {{ self.rawValue = rawValue }}", ""]
    for constant in (it for it in enum.constants if it.c_name not in LEFT_OUT):
        name = names.NAMES.get(constant.c_name, camel_case(constant.name))
        body += [*comment(constant.comment), f"public static let {name} = Self(rawValue: .init({constant.c_name}))"]
        texts.append(f'    .{name}: "{name}",')
    body += ["", "public var description: String { name(in: Self.names) }", ""]
    body += ["private static let names: [Self: String] = [", *texts, "]"]
    return declare(enum.c_name, enum.comment, "RawRepresentable, Hashable, Sendable, CustomStringConvertible", body)


def stored(key: str, name: str, kind: Type, text: str) -> tuple[str, list[str]]:
    """Returns the name to assign to, and a property's declaration. A URL is slow to make, so it is made when asked."""
    if kind.kind not in PATHS:
        name = names.NAMES.get(key, camel_case(name))
        return name, [*comment(text), f"public let {name}: {type_of(kind)}"]
    storage, mark = camel_case(name if name.endswith("path") else f"{name}_path"), "?" * kind.is_optional
    public = names.NAMES.get(key, camel_case(name.replace("path", "url")))
    url = [*comment(text), f"public var {public}: URL{mark} {{ {storage}{mark}.{kind.kind} }}"] if public else []
    return storage, [*url, f"let {storage}: Path{mark}"]


def row_lines(row: Row) -> list[str]:
    members, body = [], []
    for field in (it for it in row.fields if it.type.kind != "parent"):
        key = f"{row.c_name}.{field.c_name}"
        kind = Type("count") if key in names.COUNTS else field.type
        name, lines = stored(key, field.name, kind, field.comment)
        value = from_c(kind, f"row.{field.c_name}", f"row.{field.partner}")
        if field in row.children:
            lines[-1] = f"public let {name}: [{type_of(kind)}]"
            value = f"Array({name}.dropFirst(row.{field.c_name}).prefix(row.{field.partner}))"
        members += lines
        body.append(f"self.{name} = {value}")
    lists = "".join(f", _ {camel_case(child.name)}: [{type_of(child.type)}]" for child in row.children)
    return declare(
        row.c_name, row.comment, "Hashable, Sendable", [*members, "", *block(f"init(_ row: {row.c_name}{lists})", body)]
    )


def list_variable(found: Property) -> str:
    return f"{lower_first(pascal_case(found.type.c_name))}Rows"


def read_lists(api: Api, handle: Handle) -> list[str]:
    """Copies each list of `out` into a constant."""
    lines = []
    for found in api.lists(handle):
        children = api.rows[found.type.c_name].children
        arguments = ", ".join(["$0", *(list_variable(handle.list_of(child.type.c_name)) for child in children)])
        lines.append(
            f"let {list_variable(found)} = rows(of: out, {found.function}) {{ {type_of(found.type)}({arguments}) }}"
        )
    return lines


def property_lines(handle: Handle, found: Property) -> tuple[list[str], str]:
    """Returns a property's declaration, and the statement that reads it."""
    key = f"{handle.info[1]}.{found.member.c_name}" if handle.info and found.member else found.function
    kind, about = found.type, as_noun(found.comment)
    name, lines = stored(key, found.name, kind, about)
    if found.member:
        value = from_c(kind, f"info.{found.member.c_name}", f"info.{found.member.partner}")
    elif found.source == "getter":
        value = from_c(kind, f"{found.function}(out)")
    elif found.source == "row":
        row, element = f"{found.function}, {kind.c_name}()", type_of(required(kind))
        value = (
            f"optionalRow(of: out, {row}).map {{ {element}($0) }}"
            if kind.is_optional
            else f"{element}(oneRow(of: out, {row}))"
        )
    else:
        name = names.NAMES.get(key, camel_case(found.name))
        lines = [*comment(about), f"public let {name}: [{type_of(kind)}]"]
        each = from_c(kind, "$0") + (f".{kind.kind}" if kind.kind in PATHS else "")
        value = list_variable(found) if found.source == "rows" else f"strings(of: out, {found.function}) {{ {each} }}"
    return lines, f"self.{name} = {value}"


def result_lines(api: Api, handle: Handle) -> list[str]:
    c_name, is_kept = handle.c_name, handle.kind in KEPT
    body = [*([] if is_kept else [f"defer {{ {c_name}_free(out) }}"]), *read_lists(api, handle)]
    if handle.kind == "List":
        (rows,) = api.top_properties(handle)
        init = block("init(taking out: OpaquePointer?)", [*body, f"self = {list_variable(rows)}"])
        return ["", *block(f"extension [{type_of(rows.type)}]", init)]
    if handle.info:
        body.append(f"let info = oneRow(of: out, {handle.info[0]}, {handle.info[1]}())")
    parts = [property_lines(handle, found) for found in api.top_properties(handle)]
    members, body = [line for lines, _ in parts for line in lines], [*body, *(code for _, code in parts)]
    owner = f"Handle(out, free: {c_name}_free)"
    if handle.kind == "Guard":
        members += ["private let handle: Locked<Handle?>", "", "/// Ends it now. A second call does nothing."]
        members.append("public func release() { handle.value = nil }")
        body.append(f"handle = Locked({owner})")
    elif is_kept:
        members.append("let handle: Handle")
        body.append(f"handle = {owner}")
    members += ["", *block("init(taking out: OpaquePointer?)", body)]
    sort = "final class" if handle.kind == "Guard" else "struct"
    return declare(c_name, handle.comment, "Sendable" if is_kept else "Hashable, Sendable", members, sort)


@dataclass
class Parameter:
    name: str
    declaration: str
    """Its type and its default."""
    code: list[str]
    """For an option, what passes it on."""
    comment: str = ""


def option_parameter(option: Option) -> Parameter:
    def set_to(*values: str) -> str:
        pairs = zip(option.values, values, strict=True)
        listed = ", ".join(text for kind, value in pairs for text in to_c(required(kind), value, option.name))
        code = f"{'try ' * ('try ' in listed)}{option.function}(options, {listed.replace('try ', '')}"
        return f"try check {{ {code}, $0) }}" if option.can_fail else f"{code})"

    if option.function in names.OPTIONS:
        declaration, code = names.OPTIONS[option.function]
        return Parameter(option.name, declaration, [code], option.comment)
    name, first, kind = camel_case(option.name), option.values[0], required(option.values[-1])
    default = names.INPUTS.get(kind.c_name, ("", ""))[1] or {"bool": "false", "enum": ".init(rawValue: 0)"}.get(
        kind.kind
    )
    if "Key" in first.marks:
        declaration, code = (
            f"[{type_of(first)}: {type_of(kind)}] = [:]",
            f"for (key, value) in {name} {{ {set_to('key', 'value')} }}",
        )
    elif "Each" in kind.marks:
        declaration, code = f"[{type_of(kind)}] = []", f"for value in {name} {{ {set_to('value')} }}"
    elif default and "Overriding" not in kind.marks:
        declaration, code = f"{type_of(kind)} = {default}", set_to(name)
    else:
        declaration, code = f"{type_of(kind)}? = nil", f"if let {name} {{ {set_to(name)} }}"
    return Parameter(option.name, declaration, [code], option.comment)


def labels(call: Call) -> tuple[str, dict[str, str]]:
    """Returns a call's name, and the label of each listed parameter: "-" if it is left out."""
    name, _, listed = names.SIGNATURES.get(call.c_name, camel_case(call.name)).rstrip(")").partition("(")
    found = {}
    for entry in filter(None, listed.split(", ")):
        label, _, parameter = entry.replace("-", "- ").rpartition(" ")
        found[parameter] = label or camel_case(parameter)
    return name, found


def result_of(api: Api, result: Type) -> tuple[str, str]:
    """Returns a call's result type, and its value from `out`."""
    kind, handle = result.content or result, api.handles.get(result.c_name)
    suffix = f"{'?' * kind.is_optional}.{kind.kind}" if kind.kind in PATHS else ""
    if not handle:
        return type_of(kind), from_c(kind, "out") + suffix
    if result.content and kind.kind != "row":
        return type_of(kind), f"{'Path' if suffix else 'String'}(taking: out){suffix}"
    if handle.kind == "List":
        whole = f"[{type_of(api.top_properties(handle)[0].type)}]"
        return (type_of(kind), f"{whole}(taking: out)[0]") if result.content else (whole, f"{whole}(taking: out)")
    part = f".{camel_case(handle.list_of(kind.c_name).name)}!" if result.content else ""
    return type_of(kind), f"{type_of(result)}(taking: out){part}"


def arguments_of(api: Api, call: Call, listed: dict[str, str]) -> tuple[list[Parameter], list[str], list[str]]:
    """Returns the Swift parameters, the statements that convert them, and the C arguments."""
    parameters, body, arguments = [], [], []
    for field in call.parameters:
        kind, handle = field.type, api.handles.get(field.type.c_name)
        if kind.is_control:
            arguments.append("control")
        elif handle and handle.kind == "Options":
            options = [option_parameter(it) for it in handle.options if listed.get(it.name) != "-"]
            body.append(f"let options = scope.keep(Handle({handle.c_name}_new(), free: {handle.c_name}_free))")
            body += [line for option in options for line in option.code]
            body += [f"{handle.control_setter}(options, control)"] if handle.control_setter else []
            parameters += options
            arguments.append("options")
        else:
            default = (
                "nil"
                if kind.is_optional
                else '"main"'
                if kind.kind == "revision"
                else names.INPUTS.get(kind.c_name, ("", ""))[1]
            )
            parameters.append(Parameter(field.name, type_of(kind) + (f" = {default}" if default else ""), []))
            for value in to_c(kind, camel_case(field.name), field.name):
                arguments.append(f"argument{len(arguments) + 1}")
                body.append(f"let {arguments[-1]} = {value}")
    return parameters, body, arguments


def call_body(api: Api, call: Call, arguments: list[str]) -> list[str]:
    result, code = call.result, f"{call.c_name}({', '.join(arguments)}"
    if not result:
        return [f"try check {{ {code}, $0) }}" if call.can_fail else f"{code})"]
    if not call.can_fail:
        body = [f"let out = {code})"]
    elif result.kind == "handle":
        body = [f"let out = try output {{ {code}, $0, $1) }}"]
    else:
        zero = {"size": "UInt64(0)", "count": "0", "bool": "false"}.get(result.kind, f"{result.c_name}(0)")
        body = [f"var out = {zero}", f"try check {{ {code}, &out, $0) }}"]
    return [*body, f"return {'out == nil ? nil : ' * ('OutIfFound' in result.marks)}{result_of(api, result)[1]}"]


def call_lines(api: Api, call: Call) -> list[str]:
    (name, listed), result = labels(call), call.result
    parameters, body, arguments = arguments_of(api, call, listed)
    owner = type_name(call.receiver.c_name) if call.receiver else "Cache"
    if call.receiver:
        subject = "cache.handle" if name == "init" else "handle"
        body, arguments = [f"let subject = scope.keep({subject})", *body], ["subject", *arguments]
        if name == "init":
            parameters.insert(0, Parameter("cache", owner, []))
    if any("scope" in line for line in body):
        body = ["let scope = Scope()", "defer { scope.end() }", *body]
    body += call_body(api, call, arguments)
    if call.c_name not in names.SIGNATURES and parameters:
        listed = {parameters[0].name: "_"}
    parameters.sort(key=lambda it: list(listed).index(it.name) if it.name in listed else len(listed))
    texts, notes = [], []
    for it in parameters:
        variable = camel_case(it.name)
        label = listed.get(it.name, variable)
        texts.append(f"{label + ' ' if label != variable else ''}{variable}: {it.declaration}")
        notes += comment(f"- Parameter {variable}: {it.comment.splitlines()[0]}") if it.comment else []
    returned = result_of(api, result)[0] + "?" * ("OutIfFound" in result.marks) if result else "Void"
    is_async = call.can_fail and call.c_name not in names.SYNCHRONOUS
    if call.takes_control:
        texts += ["lockTimeout: Duration? = nil", "progress: CacheProgress.Handler? = nil"]
    if is_async:
        control, variable = (
            ("lockTimeout: lockTimeout, progress: progress", "control") if call.takes_control else ("", "_")
        )
        body = [f"try await Control({control}).run {{ {variable} -> {returned} in", *indented("    ", body), "}"]
    head = f"{name}({', '.join(texts)}) {'async ' * is_async}throws"
    if name == "init":
        owner, head, at = returned, f"public {head}", 0 if is_async else -1
        body[at] = "self = " + body[at].removeprefix("return ")
    else:
        head = f"public {'' if call.receiver else 'static '}func {head}{f' -> {returned}' if result else ''}"
        notes += ["@discardableResult"] if result and (result.marks & {"OutIfWanted", "OutValue"}) else []
    return ["", *block(f"extension {owner}", [*comment(call.comment), *notes, *block(head, body)])]


def source(parts: list[list[str]]) -> list[str]:
    top = ["// swift-format-ignore-file", NOTICE, "", "internal import CHFCache", "import Foundation"]
    return [*top, *(line for part in parts for line in part)]


def files(api: Api) -> dict[str, list[str]]:
    for enum in api.enums:
        spellings.update(
            {
                it.c_name: f"{type_name(enum.c_name)}.{names.NAMES.get(it.c_name, camel_case(it.name))}"
                for it in enum.constants
            }
        )
    spellings.update({it.c_name: f"{type_name(it.receiver.c_name)}.{labels(it)[0]}" for it in api.calls if it.receiver})
    spellings.update({"HFC_OK": "A return", "HFC_CANCELLED": "CancellationError"})
    handles = [it for it in api.handles.values() if it.kind not in ("", "Options") and it.c_name not in names.BY_HAND]
    parts = {
        "Constants": [enum_lines(enum) for enum in api.enums],
        "Rows": [row_lines(row) for row in api.plain_rows(names.BY_HAND)],
        "Results": [result_lines(api, handle) for handle in handles],
        "Calls": [call_lines(api, call) for call in api.calls if call.c_name not in names.BY_HAND],
    }
    return {f"Sources/HFCache/Generated/{name}.swift": source(found) for name, found in parts.items()}
