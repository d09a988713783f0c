"""Writes a C program that calls every function of a header: rightly, with nothing, and with each argument wrong.

Usage: misuse.py INCLUDE_FOLDER ABI_JSON
"""

import json
import re
import sys
from pathlib import Path

HEADER = "".join(path.read_text() for path in sorted(Path(sys.argv[1]).glob("hfcache/*.h")))
DESCRIBED = {
    (item["name"], parameter["name"]): str(parameter["type"])
    for item in json.loads(Path(sys.argv[2]).read_text())
    for parameter in item.get("parameters", [])
}
MAY_BE_NULL = re.compile(r"Nullable|RevisionOrMain|OutIfWanted|OutValue|OutError|_options|hfc_control|hfc_patterns")
HANDLES = set(re.findall(r"^typedef struct (hfc_\w+) \1;", HEADER, re.MULTILINE))
ENUMS = set(re.findall(r"^typedef uint32_t (hfc_\w+);", HEADER, re.MULTILINE))
FUNCTIONS = re.findall(r"^(?!typedef)([\w ]+[ *])(hfc_\w+)\(([^)]*)\);", HEADER, re.MULTILINE)
STRINGS = {
    "repo_id": '"acme/a"',
    "model": '"acme/m"',
    "commit": "COMMIT",
    "revision": '"main"',
    "name": '"main"',
    "filename": '"abc"',
    "etag": "ABC_ETAG",
    "blob_id": "ABC_ETAG",
    "xet_hash": 'COMMIT "010101010101010101010101"',
    "source": '"folder/abc"',
    "file": '"folder/abc"',
    "folder": '"folder"',
    "folder_name": '"models--acme--a"',
    "target": '"model/acme/none"',
}
# With the arguments that suit all others, these cannot succeed.
FAILING = {
    "hfc_cache_keep",
    "hfc_cache_mark_absent",
    "hfc_cache_unkeep",
    "hfc_hub_estimate",
    "hfc_hub_list_models",
    "hfc_hub_outdated",
    "hfc_hub_tree",
    "hfc_hub_update",
    "hfc_job_updates",
    "hfc_writer_write",
}

PRELUDE = """
#include "handles.h"

static void expect(const char *call, bool holds, const hfc_error *error) {
    if (!holds) fprintf(stderr, "%s: %s\\n", call, hfc_error_message(error));
}

static hfc_status status_of(const hfc_error *error) {
    hfc_error_info info;
    hfc_error_copy_info(error, &info, sizeof info);
    return info.status;
}

static inline bool is_refusal(hfc_status status) {
    return status == HFC_INVALID_ARGUMENT || (status == HFC_UNSUPPORTED && !hfc_hub_is_supported());
}
"""


class Call:
    def __init__(self, result, name, parameters):
        self.result, self.name, self.parameters = result, name, parameters

    def case(self, wrong, expectation):
        """One block. `wrong` gives some parameters other values than the right ones."""
        before, arguments, after, row_size = [], [], [], "64"
        for kind, name in self.parameters:
            base = kind.removeprefix("const ").rstrip(" *")
            if name in wrong:
                arguments.append(wrong[name])
            elif kind.endswith("**"):
                before.append(f"{base} *{name} = ({base} *)1;")
                arguments.append(f"&{name}")
                if name != "error":
                    after.append(f'expect("{self.name} leaves *{name}", result == HFC_OK || !{name}, NULL);')
                after.append(f"{base}_free({name});")
            elif base in HANDLES:
                before.append(f"{base} *{name} = {f'{base}_new' if f'{base}_new(' in HEADER else f'make_{base}'}();")
                arguments.append(name)
                if self.name != f"{base}_free":
                    after.append(f"{base}_free({name});")
            elif name == "commit" and self.name == "hfc_cache_write_tree":
                arguments.append('"0202020202020202020202020202020202020202"')
            elif base == "char":
                arguments.append(STRINGS.get(name, '"text"'))
            elif base == "void":
                arguments.append('"abc"' if name == "bytes" else "NULL")
            elif kind.endswith("*"):
                before.append(f"{base} {name}_array[3];")
                arguments.append(f"{name}_array")
                row_size = f"sizeof *{name}_array"
            elif name == "row_size":
                arguments.append(row_size)
            else:
                arguments.append("3" if name in ("size", "count") else "0")

        call = f"{self.name}({', '.join(arguments)});"
        label = f"{self.name} with {wrong or 'right arguments'}".replace("\\", "\\\\").replace('"', "")
        checks = []
        if self.result != "void":
            has_error = "&error" in arguments
            call = f"{self.result} result = {call}"
            if has_error:
                agrees = "status_of(error) == result && !*hfc_error_message(error) == !result"
                expectation = f"({expectation}) && result != HFC_INTERNAL && {agrees}"
            checks = ["(void)result;", f'expect("{label}", {expectation}, {"error" if has_error else "NULL"});']
            if self.result.rstrip(" *") in HANDLES:
                after.append(f"{self.result.rstrip(' *')}_free(result);")
        return "    {\n" + "".join(f"        {line}\n" for line in [*before, call, *checks, *after]) + "    }\n"

    def cases(self):
        is_status = self.result == "hfc_status" and self.parameters[-1][0].endswith("**")
        needs_client = self.name.startswith(("hfc_hub_", "hfc_pull"))
        succeeds = "result == HFC_OK || result == HFC_UNSUPPORTED" if needs_client else "!result"
        yield self.case({}, succeeds if is_status and self.name not in FAILING else "true")
        refused = "is_refusal(result)" if is_status else "!result"
        takes_pointer = any(kind.endswith("*") for kind, _ in self.parameters)
        if takes_pointer:
            neutral = "!*result" if self.name == "hfc_error_message" else refused
            yield self.case({name: "0" for _, name in self.parameters}, neutral)
        for position, (kind, name) in enumerate(self.parameters):
            is_subject = position == 0 and not self.name.startswith("hfc_cache_open")
            if kind.endswith("*"):
                may_be_null = MAY_BE_NULL.search(DESCRIBED[self.name, name])
                is_required = is_status and (not may_be_null or (is_subject and "char" not in kind))
                yield self.case({name: "NULL"}, refused if is_required else "true")
            if kind == "const char *":
                is_name = name in ("repo_id", "commit", "filename", "etag", "model", "target", "folder_name")
                for text in ('""', '"../x"'):
                    yield self.case({name: text}, refused if is_name and is_status else "true") if is_name else ""
                yield self.case({name: '"\\xff"'}, refused if is_name and is_status and name != "filename" else "true")
            elif kind in ENUMS:
                yield self.case({name: "UINT32_MAX"}, refused)
            elif name in ("index", "first"):
                yield self.case({name: "SIZE_MAX"}, refused)
            elif kind in ("uint64_t", "size_t") and name != "row_size" and name != "count":
                yield self.case({name: "SIZE_MAX"}, "true")


def parse(parameters):
    pairs = (re.fullmatch(r"(.*?)(\w+)", text.strip()).groups() for text in parameters.split(",") if text != "void")
    return [(kind.strip(), name) for kind, name in pairs]


print(PRELUDE)
for result, name, parameters in FUNCTIONS:
    cases = "".join(Call(result.strip(), name, parse(parameters)).cases())
    print(f"static void try_{name}(void) {{\n    prepare();\n{cases}}}\n")
print("int main(void) {")
for _, name, _ in FUNCTIONS:
    print(f"    try_{name}();")
print('    puts("ok");\n}')
