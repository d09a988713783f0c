#!/usr/bin/env bash
# tests/dist.sh [FOLDER [TARGET...]]: uses release files as their users would, with no Rust and outside the checkout.
# With no folder it first builds this machine's. With no target it takes every archive in the folder.
#
# One step downloads a real model. HFCACHE_REAL_HUB names another address for the Hub, or is `skip` to leave it out.
set -euo pipefail
cd "$(dirname "$0")/.."
hub_timeouts=("HF_HUB_ETAG_TIMEOUT=${HF_HUB_ETAG_TIMEOUT:-}" "HF_HUB_DOWNLOAD_TIMEOUT=${HF_HUB_DOWNLOAD_TIMEOUT:-}")
source tests/support/shell.sh
source tests/support/packaging.sh
source tests/support/wine.sh
source tests/dist/archive.sh
source tests/dist/binaries.sh
source tests/dist/languages.sh
source tests/dist/fetch.sh
need cmake git python3 openssl unzip
version=$(sed -n 's/^#define HFC_VERSION "\(.*\)"/\1/p' include/hfcache.h)
tools=$HFCACHE_TOOLS/release/bin

case $(uname -s) in
Linux) host=$(uname -m)-unknown-linux-gnu ;;
Darwin) host=$(uname -m | sed s/arm64/aarch64/)-apple-darwin ;;
*) host=x86_64-pc-windows-gnu ;;
esac

if (($# == 0)); then
    need "$tools/python"
    step "make dist, and again"
    # Three optimised builds take many minutes. `make test-dist` checks those, and tests/packaging.sh the lean one.
    export CARGO_PROFILE_DIST_OPT_LEVEL=0 CARGO_PROFILE_DIST_LTO=off CARGO_PROFILE_DIST_CODEGEN_UNITS=16
    RELEASE=$scratch/release
    quietly scripts/dist "$RELEASE"
    cp "$RELEASE/SHA256SUMS" "$scratch/first"
    touch "$RELEASE/hfcache-notes.txt"
    (umask 077 && TZ=Asia/Tokyo quietly scripts/dist "$RELEASE" "$host")
    cmp "$RELEASE/SHA256SUMS" "$scratch/first" || fail "packing twice gives other bytes"
    rm "$RELEASE/hfcache-notes.txt" || fail "make dist removed a file that is not its own"
    expect_failure "aarch64-apple-darwin" scripts/dist "$RELEASE" macos
else
    RELEASE=$(realpath "$1")
fi
export RELEASE TARGET=$host
(cd "$RELEASE" && quietly sha256sum --check SHA256SUMS)
targets=("${@:2}")
if [[ ${targets[*]:-all} == all ]]; then
    mapfile -t targets < <(sed -nE "s/.* hfcache-$version-([a-z0-9_]+-[-a-z]+)\.(tar\.gz|zip)$/\1/p" "$RELEASE/SHA256SUMS")
fi
((${#targets[@]})) || fail "$RELEASE has no archive of version $version"

export ZIG_GLOBAL_CACHE_DIR=$CARGO_TARGET_DIR/zig-cache
hide_rust
cache_readme_models
start_secure_hub

for target in "${targets[@]}"; do
    step "the archive for $target"
    unpack_archive "$target"
    if [[ $host == *-linux-* ]]; then inspect_binaries "$target"; fi
    run_examples "$target"
    if [[ $target == "$host" ]]; then
        if [[ $host == *-linux-* ]]; then
            test_pkg_config
            test_fetch_content
        fi
        test_go
        if [[ $host != *-windows-* ]]; then test_swift; fi
        test_node
        if [[ $host == *-linux-* ]]; then test_tutorial; fi
        test_wheel
    fi
done
if [[ $host == *-linux-* && -e $RELEASE/hfcache-$version.xcframework.zip ]]; then inspect_xcframework; fi
step "passed"
