# shellcheck shell=bash
# Sourced from the checkout's top by the scripts that build the Go and Swift bindings.
source scripts/env.sh
checkout=$PWD
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")

# Lets pkg-config find the checkout's header, and the library that `cargo build` makes.
use_debug_library() {
    export PKG_CONFIG_PATH=$target/debug/pkgconfig LD_LIBRARY_PATH=$target/debug
    mkdir -p "$PKG_CONFIG_PATH"
    printf '%s\n' 'Name: hfcache' 'Description: The debug build' 'Version: 0' \
        "Cflags: -I\"$checkout/include\"" "Libs: -L\"$target/debug\" -lhfcache" >"$PKG_CONFIG_PATH/hfcache.pc"
}

use_go() {
    export CGO_ENABLED=1 CC=gcc GOCACHE=$target/go GOPROXY=off GOTOOLCHAIN=local GOFLAGS=-buildvcs=false
    # Go's cache does not see a header outside the package change, but it does see the flags.
    CGO_CPPFLAGS=-DHEADER_CHECKSUM=$(cat include/hfcache.h include/hfcache/*.h | cksum | cut -d' ' -f1)
    export CGO_CPPFLAGS
}

# Caches the file that the README's programs look for, and prints its path.
cache_readme_model() {
    local repo=$HF_HOME/hub/models--openai-community--gpt2 commit=0123456789abcdef0123456789abcdef01234567
    mkdir -p "$repo/refs" "$repo/snapshots/$commit"
    printf %s $commit >"$repo/refs/main"
    echo '{}' >"$repo/snapshots/$commit/config.json"
    echo "$repo/snapshots/$commit/config.json"
}

# expect WHAT WANTED FOUND
expect() {
    [[ $3 == "$2" ]] || { printf 'FAILED %s\nwanted: %s\nfound:  %s\n' "$@" >&2; exit 1; }
    echo "ok      $1"
}

# Runs Swift, or a program that it built: in the chroot of `scripts/toolchain trixie`, unless Swift is on the PATH.
with_swift() {
    if command -v swift >/dev/null; then "$@"; else "$checkout/scripts/in-trixie" "$@"; fi
}

use_swift() {
    command -v swift >/dev/null || need "$HFCACHE_TOOLS/trixie.installed"
    export CLANG_MODULE_CACHE_PATH=$target/swift-cache/modules
}

# swift_package COMMAND: the lint and the tests share these flags, and so one build.
swift_package() {
    with_swift swift "$@" --scratch-path "$target/swift" --cache-path "$target/swift-cache" \
        --disable-swift-testing -Xswiftc -warnings-as-errors
}

# Shows a command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}
