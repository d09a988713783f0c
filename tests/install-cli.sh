#!/usr/bin/env bash
# Checks that `cargo install`, from this folder and from its last commit, gives a command that works elsewhere.
set -euo pipefail
checkout=$(cd "$(dirname "$0")/.." && pwd)
# Kept between runs, and apart from the files that the other tests link.
build=${CARGO_TARGET_DIR:-$checkout/target}/install-cli
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
mkdir model
echo '{}' >model/config.json

# install_from NAME SOURCE...
install_from() {
    cargo install --quiet --debug --locked --root "$1" --target-dir "$build" "${@:2}"
    local hfcache=(env -i HF_HOME="$scratch/$1/home" "$1/bin/hfcache")
    "${hfcache[@]}" import model acme/tiny --quiet >/dev/null
    [[ $("${hfcache[@]}" ls --quiet) == model/acme/tiny ]]
    cmp "$("${hfcache[@]}" path acme/tiny config.json)" model/config.json
    "${hfcache[@]}" rm model/acme/tiny --yes >/dev/null
    [[ $("${hfcache[@]}" ls --json) == '[]' ]]
    echo "installed from $1: $("${hfcache[@]}" --version)"
}

install_from path --path "$checkout"
install_from git --git "file://$checkout" --rev "$(git -C "$checkout" rev-parse HEAD)" hfcache
