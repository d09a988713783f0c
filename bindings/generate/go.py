"""Writes the Go binding's constants and rows, laid out as gofmt would."""

import names
from header import NOTICE, Constant, Enum, Field, Header, Row, comment_lines, pascal_case

TOP = [NOTICE, "", "package hfcache", "", "// #include <hfcache.h>", 'import "C"']
NUMBERS = {"size_t": "int", "double": "float64"}


def type_name(c_name: str) -> str:
    return names.GO.get(c_name, pascal_case(c_name))


def words(constant: Constant) -> str:
    """Go's standard library spells it with one L."""
    return constant.name.replace("cancelled", "canceled")


def constant_name(enum: Enum, constant: Constant) -> str:
    return names.GO.get(constant.c_name, pascal_case((enum.prefix or "err_") + words(constant)))


def comment(indent: str, text: str, spellings: dict[str, str]) -> list[str]:
    return comment_lines(f"{indent}// ", text.replace("`", ""), spellings)


def type_comment(name: str, text: str, spellings: dict[str, str]) -> list[str]:
    return ["", *comment("", f"{name} is {text[0].lower()}{text[1:]}", spellings)]


def aligned(indent: str, pairs: list[tuple[str, str]]) -> list[str]:
    width = max(len(key) for key, _ in pairs)
    return [f"{indent}{key + ':':{width + 1}} {value}," for key, value in pairs]


def enum_lines(enum: Enum, spellings: dict[str, str]) -> list[str]:
    name, texts = type_name(enum.c_name), []
    lines = [*type_comment(name, enum.comment, spellings), f"type {name} {'' if enum.is_signed else 'u'}int32"]
    lines += ["", f"// The values of [{name}].", "const ("]
    for constant in enum.constants:
        if constant.c_name not in names.NOT_IN_GO:
            go_name, text = constant_name(enum, constant), words(constant).replace("_", " ")
            lines += [*comment("\t", constant.comment, spellings), f"\t{go_name} {name} = C.{constant.c_name}"]
            texts.append((go_name, f'"{names.GO_TEXTS.get(constant.c_name, text)}"'))
    lines.append(")")
    if enum.c_name == "hfc_repo_type":
        return lines  # The library names repo types: see repo.go.
    table, method = f"{name[0].lower()}{name[1:]}Names", "Error" if enum.c_name == "hfc_status" else "String"
    lines += ["", f"var {table} = map[{name}]string{{", *aligned("\t", texts), "}", ""]
    lines.append(f"// {method} returns the name in a few plain words.")
    return [*lines, f"func (v {name}) {method}() string {{ return nameOf({table}, v) }}"]


def member(field: Field) -> tuple[str, str]:
    """Returns a field's Go type, and the expression that reads it from `row`."""
    value = f"row.{field.c_name}"
    match field.kind:
        case "text" | "file" | "folder":
            return "string", f"C.GoString({value})"
        case "repo":
            return "Repo", f"goRepo(row.repo_type, {value})"
        case "time":
            return "time.Time", f"goTime({value})"
        case "uint64_t":
            return "int64", f"goSize({value})"
    kind = field.kind
    go_type = type_name(kind) if kind.startswith("hfc_") else NUMBERS.get(kind, kind.removesuffix("_t"))
    return go_type, f"{go_type}({value})"


def row_lines(row: Row, spellings: dict[str, str]) -> list[str]:
    name, values = type_name(row.c_name), []
    lines = [*type_comment(name, row.comment, spellings), f"type {name} struct {{"]
    for field in row.ordered(names.GO_ORDER):
        field_name, (go_type, value) = pascal_case(field.name.removeprefix("is_")), member(field)
        lines += [*comment("\t", field.comment, spellings), f"\t{field_name} {go_type}"]
        values.append((field_name, value))
    lines += ["}", "", f"func go{name}(row *C.{row.c_name}) {name} {{", f"\treturn {name}{{"]
    return [*lines, *aligned("\t\t", values), "\t}", "}"]


def files(header: Header) -> dict[str, list[str]]:
    spellings = {"NULL": "empty"} | {
        constant.c_name: f"[{constant_name(enum, constant)}]" for enum in header.enums for constant in enum.constants
    }
    return {
        "go/constants.go": TOP + [line for enum in header.enums for line in enum_lines(enum, spellings)],
        "go/rows.go": [*TOP, "", 'import "time"', *(line for row in header.rows for line in row_lines(row, spellings))],
    }
