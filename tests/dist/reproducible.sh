#!/usr/bin/env bash
# reproducible.sh FOLDER [TARGET...]: builds the release again, from a copy of the source and with nothing compiled yet,
# and compares the bytes. The targets must be those that the folder was built with.
set -euo pipefail
cd "$(dirname "$0")/../.."
source tests/support/shell.sh
source tests/support/packaging.sh

SOURCE_DATE_EPOCH=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct)}
export SOURCE_DATE_EPOCH
copy_source "$scratch/source"
CARGO_TARGET_DIR=$scratch/build "$scratch/source/scripts/dist" "$scratch/again" "${@:2}"
diff "$1/SHA256SUMS" "$scratch/again/SHA256SUMS" || fail "a second build gives other bytes"
step "passed"
