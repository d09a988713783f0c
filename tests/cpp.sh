#!/usr/bin/env bash
# The C++ binding: its tests under the sanitizers and its examples.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/support/shell.sh
need g++ python3 clang-format

step "formatting"
clang-format --dry-run -Werror bindings/cpp/{.,hfcache,hfcache/members}/*.hpp bindings/cpp/tests/* examples/{cpp,llama}/*.?pp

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
