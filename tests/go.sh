#!/usr/bin/env bash
# Tests the Go binding and its sample under the race detector, and then follows docs/go.md outside the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/bindings.sh
need go gcc pkg-config python3
scratch=$(mktemp -d)
# The same in every run, because Go's cache remembers where the library was.
prefix=$target/go-prefix
trap 'rm -rf "$scratch" "$prefix"' EXIT
cargo build --quiet --lib
make --silent install PREFIX="$prefix"
isolate_environment "$scratch"
use_go

use_debug_library
go -C bindings/go test -race -count=1 -shuffle=on ./...
go -C examples/go build -race -o "$scratch/manager" ./manager
python3 tests/support/check_manager.py examples/go/manager/main.go "$scratch/manager"

export PKG_CONFIG_PATH=$prefix/lib/pkgconfig LD_LIBRARY_PATH=$prefix/lib
go -C examples/go build -o "$scratch/pull" ./pull
python3 tests/support/check_transport.py "$scratch/pull"
cached=$(cache_readme_model)

go -C benches/go build -o "$scratch/scan"
expect "the benchmark's file counts" $'1\n1' "$("$scratch/scan" "$HF_HOME/hub" 2 | sed -E 's/^[0-9]+ //')"

mkdir "$scratch/app"
cd "$scratch/app"
cp "$checkout/examples/go/readme/main.go" .
go mod init app 2>/dev/null
go mod edit -replace hfcache="$checkout/bindings/go"
go mod tidy 2>/dev/null
expect "the README's program" "cached $cached" "$(go run .)"

cp "$checkout/bindings/go/testdata/lean_test.go" .
go test -count=1 .

go build -tags hfcache_static -o static
rm -r "$prefix"
expect "the README's program, linked statically" "cached $cached" "$(./static)"
