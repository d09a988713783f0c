"""The API as every binding sees it: constants, rows, handles with their properties or options, and calls.

It knows no target language. Types come only from the description, and names from the C names.
"""

import os
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from vocabulary import OUTS, Type, read_type

Item = dict[str, Any]
KEPT = {"Object", "Client", "Guard"}
"""The kinds of handle that live on in a binding, and so can have calls."""


@dataclass
class Constant:
    c_name: str
    name: str
    """In lower case, without the prefix of its type."""
    value: int
    comment: str


@dataclass
class Enum:
    c_name: str
    is_signed: bool
    prefix: str
    """What its constants share after `HFC_`, in lower case."""
    comment: str
    constants: list[Constant]


@dataclass
class Field:
    """A field of a row, or a parameter. A repo's type and id are one, as are a range's `First` and `Length`."""

    c_name: str
    name: str
    type: Type
    comment: str = ""
    partner: str = ""
    """The C name of the other half."""


@dataclass
class Row:
    c_name: str
    comment: str
    fields: list[Field]

    @property
    def children(self) -> list[Field]:
        return [member for member in self.fields if "First" in member.type.marks]


@dataclass
class Property:
    """Something that a handle gives with no argument."""

    function: str
    name: str
    type: Type
    comment: str
    source: Literal["getter", "info", "row", "rows", "strings"]
    member: Field | None = None
    """The field of the info row."""


@dataclass
class Option:
    function: str
    name: str
    values: list[Type]
    """Its value, after its key if it has one."""
    can_fail: bool
    comment: str


@dataclass
class Handle:
    c_name: str
    kind: str
    """A trait of `kind` in `src/ffi/types.rs`, or empty."""
    comment: str
    properties: list[Property] = field(default_factory=list)
    info: tuple[str, str] | None = None
    """The function that copies its info row, and that row."""
    options: list[Option] = field(default_factory=list)
    control_setter: str = ""
    """The setter by which these options carry their call's control."""

    def list_of(self, row: str) -> Property:
        return next(found for found in self.properties if found.type.c_name == row)


@dataclass
class Call:
    """A function that is plain enough for a back end to wrap. It may still be wrapped by hand."""

    c_name: str
    name: str
    receiver: Handle | None
    parameters: list[Field]
    """Without the receiver, the result and the error."""
    result: Type | None
    can_fail: bool
    """If so, the result is an out parameter."""
    takes_control: bool
    comment: str


@dataclass
class Declaration:
    """A function or a row just as C has it, for a language that reads no header."""

    members: list[tuple[str, Type]]
    result: Type | None


@dataclass
class Api:
    enums: list[Enum]
    rows: dict[str, Row]
    """Each comes after the rows of its children."""
    handles: dict[str, Handle]
    calls: list[Call] = field(default_factory=list)
    functions: list[str] = field(default_factory=list)
    """All that a binding must reach."""
    declarations: dict[str, Declaration] = field(default_factory=dict)

    def lists(self, handle: Handle) -> list[Property]:
        """A handle's lists of rows, children first."""
        order = list(self.rows)
        return sorted(
            (it for it in handle.properties if it.source == "rows"), key=lambda it: order.index(it.type.c_name)
        )

    def top_properties(self, handle: Handle) -> list[Property]:
        """Its properties without the lists that are nested in another list's rows."""
        nested = {child.type.c_name for it in self.lists(handle) for child in self.rows[it.type.c_name].children}
        return [it for it in handle.properties if it.source != "rows" or it.type.c_name not in nested]

    def plain_rows(self, by_hand: set[str]) -> list[Row]:
        """The rows that need a type of their own. An info row does only if its handle is wrapped by hand."""
        merged = {it.info[1] for it in self.handles.values() if it.info and it.kind and it.c_name not in by_hand}
        return [row for row in self.rows.values() if row.c_name not in merged | by_hand]


def prose(item: Item) -> str:
    """A comment with one line for each paragraph."""
    paragraphs = "\n".join(item["comment"]).split("\n\n")
    return "\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def plural(name: str) -> str:
    return name + ("es" if name.endswith("ch") else "s")


def read_enum(item: Item, items: list[Item]) -> Enum:
    found = [other for other in items if other["is"] == "constant" and other["type"] == [item["name"]]]
    prefix = os.path.commonprefix([other["name"] for other in found]).rpartition("_")[0] + "_"
    constants = [
        Constant(it["name"], it["name"].removeprefix(prefix).lower(), int(it["value"]), prose(it)) for it in found
    ]
    return Enum(item["name"], item["type"] == ["i32"], prefix.removeprefix("HFC_").lower(), prose(item), constants)


def read_fields(items: list[Item], kinds: dict[str, str], where: str) -> list[Field]:
    fields: list[Field] = []
    for item in items:
        name, kind = item["name"], read_type(item["type"], kinds, where)
        if kind.kind == "length":
            fields[-1].partner = name
        elif "First" in kind.marks:
            children = plural(name.removeprefix("first_"))
            fields.append(Field(name, children, kind, f"Its {children}."))
        else:
            fields.append(Field(name, name.removesuffix("_ns"), kind, prose(item) if "comment" in item else ""))
    for repo in [member for member in fields if member.type.kind == "repo"]:
        repo_type = next(member for member in fields if member.type.c_name == "hfc_repo_type")
        repo.name, repo.partner = repo.name.removesuffix("_id"), repo_type.c_name
        fields.remove(repo_type)
    return fields


def read_declaration(item: Item, kinds: dict[str, str]) -> Declaration:
    members = item.get("fields") or item["parameters"]
    result = read_type(item["result"], kinds, item["name"]) if item.get("result") else None
    return Declaration([(it["name"], read_type(it["type"], kinds, item["name"])) for it in members], result)


def children_first(rows: list[Row]) -> dict[str, Row]:
    def depth(row: Row) -> int:
        return max((1 + depth(by_name[child.type.c_name]) for child in row.children), default=0)

    by_name = {row.c_name: row for row in rows}
    return {row.c_name: row for row in sorted(rows, key=depth)}


def add_option(handle: Handle, item: Item, name: str, parameters: list[Field]) -> None:
    values = [parameter.type for parameter in parameters if parameter.type.kind != "error"]
    name = name.removeprefix("set_").removeprefix("add_")
    if values and values[0].is_control:
        handle.control_setter = item["name"]
    else:
        name = plural(name) if values and values[0].marks & {"Each", "Key"} else name
        handle.options.append(Option(item["name"], name, values, len(values) < len(parameters), prose(item)))


def add_property(api: Api, handle: Handle, item: Item, name: str, rest: list[Type], result: Type | None) -> bool:
    """Returns whether the function is a getter."""
    function, comment = item["name"], prose(item)
    name = "all" if name == "copy" else name.removeprefix("copy_").removeprefix("get_")
    match rest:
        case [] if result:
            found = [Property(function, name, result, comment, "getter")]
        case [Type("index")] if result:
            found = [Property(function, plural(name), result, comment, "strings")]
        case [_, Type("row") as row, _, _] if "Rows" in row.marks:
            found = [Property(function, name, row, comment, "rows")]
        case [Type("row") as row, _] if "Info" in row.marks:
            handle.info = (function, row.c_name)
            found = [Property(function, it.name, it.type, it.comment, "info", it) for it in api.rows[row.c_name].fields]
        case [Type("row") as row, _]:
            found = [Property(function, name, row, comment, "row")]
        case _:
            return False
    handle.properties += found
    return True


def add_call(api: Api, item: Item, name: str, receiver: Handle | None, rest: list[Field], result: Type | None) -> None:
    """Adds the function if it is plain."""
    can_fail = bool(rest) and rest[-1].type.kind == "error"
    if can_fail:
        rest, result = rest[:-1], None
        if rest and rest[-1].type.marks & OUTS:
            rest, result = rest[:-1], rest[-1].type
    types = [parameter.type for parameter in rest]
    is_odd = any(it.kind in ("bytes", "callback", "pointer", "row") or it.marks & OUTS for it in types)
    if not is_odd and (receiver.kind in KEPT if receiver else can_fail):
        takes_control = any(
            it.is_control or (it.kind == "handle" and api.handles[it.c_name].control_setter) for it in types
        )
        api.calls.append(Call(item["name"], name, receiver, rest, result, can_fail, takes_control, prose(item)))


def add_function(api: Api, item: Item, kinds: dict[str, str]) -> None:
    c_name = item["name"]
    parameters = read_fields(item["parameters"], kinds, c_name)
    result = item["result"] and read_type(item["result"], kinds, c_name)
    if result and "Shortcut" in result.marks:
        return
    api.functions.append(c_name)
    if not parameters or parameters[0].type.kind != "handle":
        return add_call(api, item, c_name.removeprefix("hfc_"), None, parameters, result)
    first, *rest = parameters
    handle = api.handles[first.type.c_name]
    name = c_name.removeprefix(f"{handle.c_name}_").removeprefix("hfc_")
    if "&mut" in first.type.marks and handle.kind == "Options":
        add_option(handle, item, name, rest)
    elif "&" in first.type.marks and not add_property(api, handle, item, name, [it.type for it in rest], result):
        add_call(api, item, name, handle, rest, result)


def read(items: list[Item]) -> Api:
    def having(sort: str) -> list[Item]:
        return [item for item in items if item["is"] == sort]

    kinds = {item["name"]: item["is"] for item in having("row") + having("handle")}
    kinds |= {it["name"]: "enum" if it["type"] in (["u32"], ["i32"]) else "callback" for it in having("alias")}
    traits = {item["name"]: item["kind"] for item in having("kind")}
    api = Api(
        [read_enum(item, items) for item in having("alias") if kinds[item["name"]] == "enum"],
        children_first(
            [Row(it["name"], prose(it), read_fields(it["fields"], kinds, it["name"])) for it in having("row")]
        ),
        {it["name"]: Handle(it["name"], traits.get(it["name"], ""), prose(it)) for it in having("handle")},
    )
    api.declarations = {it["name"]: read_declaration(it, kinds) for it in having("row") + having("function")}
    # The options come first, since a call must know whether its options carry the control.
    for item in sorted(having("function"), key=lambda item: "&mut" not in str(item["parameters"][:1])):
        add_function(api, item, kinds)
    return api


def required(kind: Type) -> Type:
    return replace(kind, marks=kind.marks - {"Nullable"})
