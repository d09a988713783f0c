#!/usr/bin/env bash
# Builds for Windows with MinGW, and runs under Wine: the Rust tests, a C program and the C++ binding's tests.
# Wine makes no symlinks, so all of this is in copy mode.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/support/shell.sh
source tests/support/wine.sh
cc=x86_64-w64-mingw32-gcc-win32 cxx=x86_64-w64-mingw32-g++-posix
need $cc $cxx python3 clang-format "$HFCACHE_TOOLS/cross/bin/cargo" "$HFCACHE_TOOLS/trixie/usr/lib/wine"
clang-format --dry-run -Werror tests/platform/windows.c

step "building the library and the Rust tests"
export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/cross
built=$CARGO_TARGET_DIR/x86_64-pc-windows-gnu/debug/deps
# This Rust comes without MinGW's standard library, but with its source.
PATH=$HFCACHE_TOOLS/cross/bin:$PATH RUSTC_BOOTSTRAP=1 \
    CARGO_TARGET_X86_64_UNKNOWN_LINUX_GNU_LINKER=cc CARGO_TARGET_X86_64_PC_WINDOWS_GNU_LINKER=$cc \
    cargo test --locked --quiet -Zbuild-std --target x86_64-pc-windows-gnu --no-run \
    --message-format json-render-diagnostics --lib --test core --test cli --test platform >"$scratch/artifacts"
mapfile -t rust_tests < <(sed -nE 's/.*"test":true\},"features".*"executable":"([^"]+)".*/\1/p' "$scratch/artifacts")
((${#rust_tests[@]} == 4)) || fail "cargo built ${#rust_tests[@]} test programs"

step "building the C and C++ programs"
flags=(-Wall -Wextra -Werror -Iinclude -Ibindings/cpp)
cp "$built/hfcache.dll" "$scratch"
# The C program has the static library, with the system libraries that CMakeLists.txt names. The C++ one has the DLL.
read -ra system < <(sed -n '/^if(WIN32)/,/if(MSVC)/p' CMakeLists.txt | grep -oE ' -l\w+' | xargs)
$cc -std=c11 "${flags[@]}" tests/platform/windows.c "$built/libhfcache.a" "${system[@]}" -o "$scratch/c.exe"
for file in bindings/cpp/tests/*.cpp; do printf '%s\0' "$file" -o "$scratch/${file##*/}.o"; done |
    xargs -0 -n3 -P"$(getconf _NPROCESSORS_ONLN)" $cxx -std=c++17 "${flags[@]}" -c
$cxx -static "$scratch"/*.o "$built/libhfcache.dll.a" -o "$scratch/cpp.exe"

step "running"
start_cpp_hub
# shellcheck disable=SC2016 # the inner shell expands these
under_wine bash -uc '
    scratch=$1 status=0; shift
    for program in "$@"; do timeout 1500 wine "$program" --quiet || status=1; done
    cd "$scratch"
    for program in c.exe cpp.exe; do timeout 600 wine $program || status=1; done
    exit $status
' wine "$scratch" "${rust_tests[@]}"
step "passed"
