#!/usr/bin/env bash
# The C++ binding: its coverage of the C ABI, its tests under the sanitizers, and its examples.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/support/shell.sh
need g++ nm python3 clang-format

step "formatting"
clang-format --dry-run -Werror bindings/cpp/{.,hfcache}/*.hpp bindings/cpp/tests/* examples/{cpp,llama}/*.?pp

step "every constant and field of the C ABI has a counterpart"
code() { sed -e 's|//.*||' -e '/^\/\?[ ]\?\*/d' "$1"; }
lacking() { comm -23 <(sort -u) <(sort -u "$1") | xargs; }
code <(cat bindings/cpp/hfcache/*.hpp) | grep -oE '\w+' >"$scratch/words"
missing=$(code include/hfcache.h | sed -nE 's/^#define (HFC_\w+) .*/\1/p' | grep -v ^HFC_VERSION | lacking "$scratch/words")
[[ -z $missing ]] || fail "hfcache.hpp lacks $missing"

# Marks every field as deprecated, so that the compiler names each one that is read, with its row. The planted field has
# a name that other rows' conversions read, and must be the only one that is reported.
mkdir "$scratch/marked"
sed -E 's/^\} hfc_ref_info;/    uint64_t size;\n&/' include/hfcache.h >"$scratch/planted.h"
sed -E 's/^(    \w[^(),]*);$/\1 __attribute__((deprecated));/' "$scratch/planted.h" >"$scratch/marked/hfcache.h"
LC_ALL=C g++ -std=c++17 -fsyntax-only -I"$scratch/marked" -xc++ bindings/cpp/hfcache.hpp 2>&1 |
    sed -nE "s/.*warning: '(hfc_\w+::\w+)' is deprecated.*/\1/p" >"$scratch/read"
missing=$(tac "$scratch/planted.h" | awk -F'[ *;]+' '/^} hfc_/ { row = $2 } /^typedef/ { row = "" }
    row && /^    [a-z]/ { print row "::" $(NF - 1) }' | lacking "$scratch/read")
[[ $missing == hfc_ref_info::size ]] || fail "hfcache.hpp must read every field but hfc_ref_info::size. It skips: $missing"

step "building"
cargo build --locked --quiet
flags=(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Werror -Iinclude -Ibindings/cpp)
sanitized=(-std=c++17 -g1 '-fsanitize=address,undefined' -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
library=(-L"$CARGO_TARGET_DIR/debug" "-Wl,-rpath,$CARGO_TARGET_DIR/debug" -lhfcache -pthread)
mkdir "$scratch/tests" "$scratch/examples"
{
    for file in bindings/cpp/tests/*.cpp; do printf '%s\0' "$file" -o "$scratch/tests/${file##*/}.o"; done
    for file in examples/cpp/*.cpp; do printf '%s\0' "$file" -o "$scratch/examples/${file##*/}.o"; done
} | xargs -0 -n3 -P"$(getconf _NPROCESSORS_ONLN)" g++ "${flags[@]}" "${sanitized[@]}" -c
g++ "${sanitized[@]}" "$scratch"/tests/*.o "${library[@]}" -o "$scratch/test"
for example in readme manager models; do
    g++ "${sanitized[@]}" "$scratch/examples/$example.cpp.o" "${library[@]}" -o "$scratch/$example"
done
g++ "${flags[@]}" -std=c++20 -fsyntax-only bindings/cpp/tests/reading.cpp

step "every function of the C ABI is reached from the tests"
# An inline function is compiled only if it is used, so the program imports only what the tests can reach.
nm --undefined-only --format=just-symbols "$scratch/test" >"$scratch/imported"
missing=$(code include/hfcache.h | grep -oE '\bhfc_\w+\(' | tr -d '(' | lacking "$scratch/imported")
[[ -z $missing ]] || fail "no C++ test reaches $missing"

step "tests"
start_cpp_hub
"$scratch/test"

step "examples"
diff <(block docs/cpp.md cpp 1) examples/cpp/readme.cpp || fail "docs/cpp.md shows another program"
printf GGUF >"$scratch/served/gemma-3-1b-it-Q4_K_M.gguf"
quietly "$CARGO_TARGET_DIR/debug/hfcache" import "$scratch/served" ggml-org/gemma-3-1b-it-GGUF
expect '/gemma-3-1b-it-Q4_K_M.gguf"' "$scratch/readme"
expect 'ggml-org/gemma-3-1b-it-GGUF 100.0K' "$scratch/readme"
expect "$HF_HOME/hub/models--acme--tiny/snapshots/" "$scratch/models" get acme/tiny '*.json'
expect '2.0  model/acme/tiny' "$scratch/models" list
expect '4 of 4 files are good' "$scratch/models" verify
expect_failure 'Free 2.0?' "$scratch/models" delete model/acme/tiny <<<n
expect 'freed 2.0' "$scratch/models" delete model/acme/tiny <<<y
[[ ! -e $HF_HOME/hub/models--acme--tiny ]] || fail "the example deleted nothing"
expect_failure acme/none "$scratch/models" get acme/none
python3 tests/support/check_manager.py examples/cpp/manager.cpp "$scratch/manager"
step "passed"
