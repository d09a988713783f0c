"""Writes the mechanical part of the Go binding, laid out as gofmt would."""

import re

import go_names as names
from text import NOTICE, as_noun, camel_case, comment_lines, indented, lower_first, pascal_case
from vocabulary import PATHS, STRINGS, Type

from model import KEPT, Api, Call, Enum, Field, Handle, Option, Property, Row

SOURCES, LEFT_OUT = "*.go", names.LEFT_OUT
TYPES = dict.fromkeys(STRINGS | PATHS, "string") | {"secret": "Secret", "repo": "Repo", "bool": "bool"}
TYPES |= {"time": "time.Time", "duration": "time.Duration", "size": "int64", "count": "int", "uint32": "int"}
TYPES |= {"int32": "int32", "int64": "int64", "double": "float64"}
spellings = {"NULL": "empty", "cancelled": "canceled"}


def comment(text: str) -> list[str]:
    return comment_lines("//", text.replace("`*out`", "the result").replace("`", ""), spellings)


def block(head: str, body: list[str]) -> list[str]:
    return [f"{head} {{", *indented("\t", body), "}"]


def name_of(key: str, name: str) -> str:
    """Go's standard library spells "canceled" with one L."""
    return names.NAMES.get(key, pascal_case(name.removeprefix("is_").replace("cancelled", "canceled")))


def type_name(c_name: str) -> str:
    return names.INPUTS[c_name][0] if c_name in names.INPUTS else name_of(c_name, c_name)


def type_of(kind: Type) -> str:
    return TYPES.get(kind.kind) or type_name(kind.c_name)


def declare(name: str, text: str, body: list[str]) -> list[str]:
    return ["", *comment(f"{name} is {lower_first(text)}"), *block(f"type {name} struct", body)]


def from_c(kind: Type, value: str, repo_type: str = "") -> str:
    if kind.kind == "repo":
        return f"goRepo({repo_type}, {value})"
    if kind.kind == "duration":
        return f"time.Duration({value}) * time.Millisecond"
    convert = dict.fromkeys(STRINGS | PATHS, "C.GoString") | {"time": "goTime", "size": "goSize"}
    return f"{convert.get(kind.kind) or type_of(kind)}({value})"


def to_c(kind: Type, value: str, name: str) -> str:
    what = f'"{name.replace("_", " ")}"'
    match kind.kind:
        case "secret":
            return f"x.text({what}, {value}.reveal())"
        case "text" | "url" | "revision" | "file" | "folder":
            return f"x.{'optional' if kind.is_optional or kind.kind == 'revision' else 'text'}({what}, {value})"
        case "repo":
            return f'{value}.cType(), x.{"optional" if kind.is_optional else "text"}("repo id", {value}.ID)'
        case "size" | "duration":
            return f"x.{'unsigned' if kind.kind == 'size' else 'milliseconds'}({what}, {value})"
        case "count":
            return f"C.size_t(x.unsigned({what}, int64({value})))"
        case "uint32":
            return f"C.uint32_t(min(x.unsigned({what}, int64({value})), math.MaxUint32))"
        case "handle":
            return names.INPUTS[kind.c_name][1].format(value) if kind.c_name in names.INPUTS else f"{value}.toC(x)"
    return f"C.{kind.c_name or kind.kind + ('_t' if 'int' in kind.kind else '')}({value})"


def constant_name(enum: Enum, c_name: str, name: str) -> str:
    return name_of(c_name, (enum.prefix or "err_") + name)


def enum_lines(enum: Enum) -> list[str]:
    name, body, texts = type_name(enum.c_name), [], {}
    for constant in (it for it in enum.constants if it.c_name not in LEFT_OUT):
        go_name = constant_name(enum, constant.c_name, constant.name)
        body += [*comment(constant.comment), f"{go_name} {name} = C.{constant.c_name}"]
        texts[go_name] = names.TEXTS.get(
            constant.c_name, constant.name.replace("cancelled", "canceled").replace("_", " ")
        )
    lines = [
        "",
        *comment(f"{name} is {lower_first(enum.comment)}"),
        f"type {name} {'' if enum.is_signed else 'u'}int32",
    ]
    lines += ["", f"// The values of [{name}].", "const (", *indented("\t", body), ")", ""]
    table, method = f"{lower_first(name)}Names", "Error" if enum.c_name == "hfc_status" else "String"
    pairs = [f'{key + ":":{max(map(len, texts)) + 1}} "{text}",' for key, text in texts.items()]
    lines += [f"var {table} = map[{name}]string{{", *indented("\t", pairs), "}", ""]
    return [
        *lines,
        f"// {method} returns the name in a few plain words.",
        f"func (v {name}) {method}() string {{ return nameOf({table}, v) }}",
    ]


def row_lines(row: Row) -> list[str]:
    name, fields, body = type_name(row.c_name), [], []
    for field in (it for it in row.fields if it.type.kind != "parent"):
        member, kind = name_of(f"{row.c_name}.{field.c_name}", field.name), type_of(field.type)
        value = from_c(field.type, f"row.{field.c_name}", f"row.{field.partner}")
        if field in row.children:
            kind, value = f"[]{kind}", f"part({field.name}, row.{field.c_name}, row.{field.partner})"
        fields += [*comment(field.comment), f"{member} {kind}"]
        body.append(f"v.{member} = {value}")
    lists = "".join(f", {child.name} []{type_of(child.type)}" for child in row.children)
    convert = block(f"func go{name}(row *C.{row.c_name}{lists}) (v {name})", [*body, "return v"])
    return [*declare(name, row.comment, fields), "", *convert]


def option_lines(option: Option) -> tuple[list[str], list[str]]:
    """Returns an option's field with its comment, and the code that passes it on."""
    if option.function in names.OPTIONS:
        field, statement = names.OPTIONS[option.function]
        return field, [statement] if statement else []

    def set_to(*values: str) -> list[str]:
        arguments = ", ".join(to_c(kind, value, option.name) for kind, value in zip(option.values, values, strict=True))
        code = f"C.{option.function}(options, {arguments}"
        return [f"x.check({code}, &x.cError))" if option.can_fail else f"{code})"]

    name, first, kind = name_of(option.function, option.name), option.values[0], option.values[-1]
    value, go_type, about = f"o.{name}", type_of(kind), option.comment
    if "Key" in first.marks:
        go_type, code = (
            f"map[{type_of(first)}]{go_type}",
            block(f"for key, value := range {value}", set_to("key", "value")),
        )
    elif "Each" in kind.marks:
        go_type, code = f"[]{go_type}", block(f"for _, value := range {value}", set_to("value"))
    elif kind.c_name in names.INPUTS:
        is_set = names.INPUTS[kind.c_name][2].format(value)
        code = block(f"if {is_set}", set_to(value)) if is_set else set_to(value)
    elif go_type in ("string", "Repo", "Secret") or "ZeroIsDefault" in kind.marks:
        zero = {"string": '""', "Repo": "(Repo{})", "Secret": "(Secret{})"}.get(go_type, "0")
        code = block(f"if {value} != {zero}", set_to(value))
    elif kind.kind in ("bool", "enum") and "Overriding" not in kind.marks:
        code = set_to(value)
    else:
        go_type, code, about = (
            f"*{go_type}",
            block(f"if {value} != nil", set_to(f"*{value}")),
            f"{about} Nil leaves it unset.",
        )
    return [*comment(about), f"{name} {go_type}"], code


def options_lines(handle: Handle) -> list[str]:
    name, c_name, parts = type_name(handle.c_name), handle.c_name, [option_lines(it) for it in handle.options]
    body = [
        *block("if o == nil", ["return nil"]),
        f"options := C.{c_name}_new()",
        f"x.onEnd(func() {{ C.{c_name}_free(options) }})",
    ]
    body += [*(line for _, code in parts for line in code), "return options"]
    fields = [line for field, _ in parts for line in field]
    return [*declare(name, handle.comment, fields), "", *block(f"func (o *{name}) toC(x *call) *C.{c_name}", body)]


def list_variable(found: Property) -> str:
    return f"{lower_first(type_of(found.type))}Rows"


def read_lists(api: Api, handle: Handle) -> list[str]:
    """Copies each list of `out` into a variable."""
    lines = []
    for found in api.lists(handle):
        row, convert = api.rows[found.type.c_name], f"go{type_of(found.type)}"
        if row.children and row.c_name not in names.BY_HAND:
            lists = ", ".join(list_variable(handle.list_of(child.type.c_name)) for child in row.children)
            convert = f"func(row *C.{row.c_name}) {type_of(found.type)} {{ return {convert}(row, {lists}) }}"
        fetch = f"func(first C.size_t, rows *C.{row.c_name}, count, size C.size_t) C.size_t {{"
        lines += [
            f"{list_variable(found)} := copyRows({convert}, {fetch}",
            f"\treturn C.{found.function}(out, first, rows, count, size)",
            "})",
        ]
    return lines


def property_of(found: Property) -> tuple[str, list[str], str]:
    """Returns a property's type, the statements that it needs, and its value."""
    kind, function = type_of(found.type), f"C.{found.function}"
    if found.member:
        return kind, [], from_c(found.type, f"info.{found.member.c_name}", f"info.{found.member.partner}")
    if found.source == "row":
        row = f"{camel_case(found.name)}Row"
        return (
            kind,
            [f"var {row} C.{found.type.c_name}", f"{function}(out, &{row}, C.sizeof_{found.type.c_name})"],
            f"go{kind}(&{row})",
        )
    if found.source == "strings":
        return "[]string", [], f"copyStrings(func(i C.size_t) *C.char {{ return {function}(out, i) }})"
    return (
        (f"[]{kind}", [], list_variable(found))
        if found.source == "rows"
        else (kind, [], from_c(found.type, f"{function}(out)"))
    )


def result_type(api: Api, kind: Type) -> str:
    handle = api.handles.get(kind.c_name)
    if kind.content or not handle:
        return type_of(kind.content or kind)
    if handle.kind == "List":
        return f"[]{type_of(api.top_properties(handle)[0].type)}"
    return ("*" if handle.kind in KEPT | {"Options"} or handle.c_name in names.POINTERS else "") + type_of(kind)


def object_methods(handle: Handle) -> list[str]:
    name, what = type_name(handle.c_name), handle.c_name.removeprefix("hfc_").replace("_", " ")
    use = [*block("if v == nil", [f'x.refuse("the {what} is nil")']), f'return v.handle.use(x, v, "{what}")']
    lines = ["", *block(f"func (v *{name}) toC(x *call) *C.{handle.c_name}", use)]
    if handle.kind != "Object":
        lines += [
            "",
            "// Close ends it, once the calls in progress are done. What it gave stays usable. It returns nil.",
        ]
        lines += block(f"func (v *{name}) Close() error", ["v.handle.close()", "return nil"])
    return lines


def result_lines(api: Api, handle: Handle) -> list[str]:
    name, c_name, is_kept = type_name(handle.c_name), handle.c_name, handle.kind in KEPT
    result = result_type(api, Type("handle", c_name))
    body = [*([] if is_kept else [f"defer C.{c_name}_free(out)"]), *read_lists(api, handle)]
    head = f"func take{name}(out *C.{c_name}) {result}"
    if handle.kind == "List":
        return ["", *block(head, [*body, f"return {list_variable(api.top_properties(handle)[0])}"])]
    if handle.info:
        body += [f"var info C.{handle.info[1]}", f"C.{handle.info[0]}(out, &info, C.sizeof_{handle.info[1]})"]
    body.append(f"v := {'&' if result.startswith('*') else ''}{name}{{}}")
    fields, methods = [], []
    for found in api.top_properties(handle):
        member = name_of(
            f"{handle.info[1]}.{found.member.c_name}" if handle.info and found.member else found.function, found.name
        )
        if not member or found.function in names.BY_HAND:
            continue
        (kind, statements, value), about = property_of(found), as_noun(found.comment)
        if is_kept and c_name not in names.WITH_FIELDS:
            method, member = member, camel_case(found.name)
            copy = f"slices.Clone(v.{member})" if kind.startswith("[]") else f"v.{member}"
            methods += [
                "",
                *comment(f"{method} returns {lower_first(about)}"),
                *block(f"func (v *{name}) {method}() {kind}", [f"return {copy}"]),
            ]
            about = f"What {method} returns."
        fields += [*comment(about), f"{member} {kind}"]
        body += [*statements, f"v.{member} = {value}"]
    if c_name in names.FIELDS:
        about, member, kind, value = names.FIELDS[c_name]
        fields += [*comment(about), f"{member} {kind}"]
        body.append(f"v.{member} = {value}")
    if is_kept:
        fields += [*([""] if fields else []), f"handle *handle[*C.{c_name}]"]
        body.append(f"v.handle = newHandle(v, out, func(p *C.{c_name}) {{ C.{c_name}_free(p) }})")
        methods += object_methods(handle)
    return [*declare(name, handle.comment, fields), "", *block(head, [*body, "return v"]), *methods]


def variable(field: Field) -> str:
    return camel_case(field.name)


def returned(api: Api, result: Type) -> str:
    """The Go value of a call's `out`."""
    if result.kind != "handle":
        return from_c(result, "out")
    value = f"take{type_name(result.c_name)}(out)"
    if not result.content or result.content.kind != "row":
        return value
    handle = api.handles[result.c_name]
    return value + ("[0]" if handle.kind == "List" else f".{pascal_case(handle.list_of(result.content.c_name).name)}")


def call_lines(api: Api, call: Call) -> list[str]:
    body, arguments, result = ["x := &call{}", "defer x.end(&err)"], ["v.toC(x)"] if call.receiver else [], call.result
    for field in call.parameters:
        handle = api.handles.get(field.type.c_name)
        if handle and handle.control_setter:
            body.append(f"built := cmp.Or({variable(field)}, &{type_of(field.type)}{{}}).toC(x)")
            body.append(f"C.{handle.control_setter}(built, x.watch(ctx, opts))")
            arguments.append("built")
        else:
            arguments.append(
                "x.watch(ctx, opts)" if field.type.is_control else to_c(field.type, variable(field), field.name)
            )
    parameters = [f"{variable(it)} {result_type(api, it.type)}" for it in call.parameters if not it.type.is_control]
    if call.takes_control:
        parameters = ["ctx context.Context", *parameters, "opts ...CallOption"]
    results, may_miss = (
        [f"result {result_type(api, result)}"] if result else [],
        result and "OutIfFound" in result.marks,
    )
    if not call.can_fail:
        code = f"C.{call.c_name}({', '.join(arguments)})"
        body += [f"return {from_c(result, code)}, nil"] if result else [code, "return nil"]
    else:
        if result:
            numbers = {"size": "uint64_t", "count": "size_t", "bool": "bool"}
            body.append(f"var out {'*' if result.kind == 'handle' else ''}C.{result.c_name or numbers[result.kind]}")
        body.append(f"x.check(C.{call.c_name}({', '.join([*arguments, *(['&out'] if result else []), '&x.cError'])}))")
        if may_miss:
            results.append("ok bool")
            body += block("if out == nil", ["return result, false, nil"])
        body.append(
            "return "
            + ", ".join([*([returned(api, result)] if result else []), *(["true"] if may_miss else []), "nil"])
        )
    name, receiver = (
        name_of(call.c_name, call.name),
        f"(v *{type_name(call.receiver.c_name)}) " if call.receiver else "",
    )
    about = f"{name} {lower_first(call.comment)}".replace("`*out` is NULL", "ok is false")
    return [
        "",
        *comment(about),
        *block(f"func {receiver}{name}({', '.join(parameters)}) ({', '.join([*results, 'err error'])})", body),
    ]


def source(parts: list[list[str]]) -> list[str]:
    lines = [line for part in parts for line in part]
    code = re.sub(r"//.*", "", "\n".join(lines))
    used = [
        f'\t"{name}"' for name in ("cmp", "context", "math", "slices", "time") if re.search(rf"\b{name}\.[A-Z]", code)
    ]
    imports = ["", "import (", *used, ")"] if used else []
    return [NOTICE, "", "package hfcache", "", "// #include <hfcache.h>", 'import "C"', *imports, *lines]


def files(api: Api) -> dict[str, list[str]]:
    spellings.update(
        {it.c_name: f"[{constant_name(enum, it.c_name, it.name)}]" for enum in api.enums for it in enum.constants}
    )
    spellings.update(
        {
            it.c_name: f"[{type_name(it.receiver.c_name)}.{name_of(it.c_name, it.name)}]"
            for it in api.calls
            if it.receiver
        }
    )
    spellings["HFC_OK"] = "A nil error"
    handles = [handle for handle in api.handles.values() if handle.kind and handle.c_name not in names.BY_HAND]
    return {
        "generated_constants.go": source([enum_lines(enum) for enum in api.enums]),
        "generated_rows.go": source([row_lines(row) for row in api.plain_rows(names.BY_HAND)]),
        "generated_options.go": source([options_lines(it) for it in handles if it.kind == "Options"]),
        "generated_results.go": source([result_lines(api, it) for it in handles if it.kind != "Options"]),
        "generated_calls.go": source([call_lines(api, it) for it in api.calls if it.c_name not in names.BY_HAND]),
    }
