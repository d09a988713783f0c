#!/usr/bin/env bash
# Tests the Swift package and its sample, and then follows docs/swift.md outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/bindings.sh
need git python3
use_swift
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cargo build --quiet --lib
make --silent install PREFIX="$scratch/prefix"
isolate_environment "$scratch"

# Serves what HubTests.swift describes. It ends with this script, which holds its input.
start_hub() {
    mkdir -p "$scratch/served/weights"
    echo hello >"$scratch/served/config.json"
    head -c 2097152 /dev/zero >"$scratch/served/weights/model.bin"
    mkdir "$scratch/gguf"
    cp "$scratch/served/weights/model.bin" "$scratch/gguf/m-Q4_K_M.gguf"
    coproc hub { python3 tests/support/loopback_hub.py acme/tiny="$scratch/served" acme/gguf="$scratch/gguf"; }
    read -r LOOPBACK_HUB <&"${hub[0]}"
    order '{"do": "serve", "repo": "acme/gated", "access": "gated", "folder": "'"$scratch/served"'"}'
    order '{"do": "fault", "match": "acme/silent", "stall": -1}'
    order '{"do": "urls"}'
    LOOPBACK_REFUSING=$(python3 -c 'import json, sys; print(json.loads(sys.argv[1])["refusing"])' "$answer")
    export LOOPBACK_HUB LOOPBACK_REFUSING
}

order() {
    echo "$1" >&"${hub[1]}"
    read -r answer <&"${hub[0]}"
}

# Prints the sample's output and its exit status.
models() {
    local status=0
    with_swift "$target/swift/debug/hfcache-models" "$@" 2>&1 || status=$?
    echo "exit $status"
}

use_debug_library
start_hub
quietly swift_package build --build-tests
swift_package test --skip-build 2>&1 | grep -Ev "^Test (Case|Suite) .* (started|passed)"

command -v swift >/dev/null || chroot=("$checkout/scripts/in-trixie")
python3 tests/support/check_manager.py examples/swift/manager/main.swift "${chroot[@]}" "$target/swift/debug/hfcache-manager"

model=openai-community/gpt2
question="Delete $model and free 3.0? [y/N]"
cache_readme_model >/dev/null
expect "the benchmark's file counts" $'1\n1' \
    "$(with_swift "$target/swift/debug/hfcache-scan-bench" "$HF_HOME/hub" 2 | sed -E 's/^[0-9]+ //')"
expect "the sample lists" $'3.0\t'$model$'\tmain\n3.0\tin the whole cache\nexit 0' "$(models list)"
expect "the sample names what is not cached" $'acme/other: not cached\nexit 1' "$(models delete --yes acme/other)"
expect "the sample takes no for an answer" "$question"$'\nexit 1' "$(echo n | models delete $model)"
expect "the sample deletes" "$question"$'\nFreed 3.0.\nexit 0' "$(echo y | models delete $model)"
expect "the sample left nothing" $'0.0\tin the whole cache\nexit 0' "$(models)"

# A repository of the working files, so that changes are tested before they are committed.
git init --quiet --initial-branch main "$scratch/hfcache"
cp -R --parents Package.swift {bindings,examples,benches}/swift "$scratch/hfcache"
git -C "$scratch/hfcache" add .
git -C "$scratch/hfcache" -c user.name=test -c user.email=test -c commit.gpgsign=false commit --quiet --message test

mkdir -p "$scratch/app/Sources/"{app,lean}
cd "$scratch/app"
cp "$checkout/examples/swift/readme/main.swift" Sources/app
cp "$checkout/bindings/swift/Tests/Lean/main.swift" Sources/lean
# The manifest is the first example of the docs.
# shellcheck disable=SC2016 # Markdown's backticks
sed -n '/^```swift/,/^```$/{/^```$/q;/^```/d;p}' "$checkout/docs/swift.md" |
    sed "s|/path/to/hfcache|$scratch/hfcache|" >Package.swift
echo 'package.targets.append(.executableTarget(name: "lean", dependencies: package.targets[0].dependencies))' \
    >>Package.swift
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig LD_LIBRARY_PATH=$scratch/prefix/lib
quietly with_swift swift build --cache-path "$scratch/cache"
cached=$(cache_readme_model)
expect "the README's program" "$cached"$'\n'"model/$model 3.0" "$(with_swift .build/debug/app)"
expect "the lean library has no Hub client" "false unsupported" "$(with_swift .build/debug/lean)"
python3 "$checkout/tests/support/check_transport.py" "${chroot[@]}" "$target/swift/debug/hfcache-pull"
