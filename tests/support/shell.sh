# shellcheck shell=bash
# What the test scripts share. Source it from the top of the checkout.
source scripts/env.sh

checkout=$PWD
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CARGO_TARGET_DIR
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
isolate_environment "$scratch"

fail() {
    echo "FAILED $0: $*" >&2
    exit 1
}

step() { echo "-- $* (at ${SECONDS}s)"; }

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
    "$@" >"$scratch/output" 2>&1 || { cat "$scratch/output" >&2 && fail "$*"; }
}

# expect TEXT COMMAND...: the command succeeds, and its output has the text.
expect() {
    quietly "${@:2}"
    grep -qF -- "$1" "$scratch/output" || { cat "$scratch/output" >&2 && fail "no \"$1\" from: ${*:2}"; }
}

# expect_failure TEXT COMMAND...: the command fails, and its output has the text.
expect_failure() {
    if "${@:2}" >"$scratch/output" 2>&1; then fail "this should have failed: ${*:2}"; fi
    grep -qF -- "$1" "$scratch/output" || { cat "$scratch/output" >&2 && fail "no \"$1\" from: ${*:2}"; }
}

# Takes Rust off the PATH, and gives the user an empty home. npm keeps its settings.
hide_rust() {
    local folder folders kept=()
    IFS=: read -ra folders <<<"$PATH"
    for folder in "${folders[@]}"; do
        [[ -e $folder/cargo || -e $folder/rustc ]] || kept+=("$folder")
    done
    PATH=$(IFS=: && echo "${kept[*]}")
    unset CARGO_HOME RUSTUP_HOME PKG_CONFIG_PATH LD_LIBRARY_PATH
    export NPM_CONFIG_USERCONFIG=${NPM_CONFIG_USERCONFIG:-$HOME/.npmrc} NPM_CONFIG_CACHE=${NPM_CONFIG_CACHE:-$HOME/.npm}
    export HOME=$scratch/user USERPROFILE=$scratch/user
    mkdir "$HOME"
}

# start_hub REPO=FOLDER...: sets HF_ENDPOINT to a loopback Hub, which ends with the script.
start_hub() {
    coproc HUB_SERVER { python3 "$checkout/tests/support/loopback_hub.py" "$@"; }
    read -r HF_ENDPOINT <&"${HUB_SERVER[0]}"
    export HF_ENDPOINT
}

# Serves what bindings/cpp/tests/pull.cpp and jobs.cpp download.
start_cpp_hub() {
    mkdir "$scratch/served" "$scratch/gguf"
    printf '{}' >"$scratch/served/config.json"
    head -c 100000 /dev/zero >"$scratch/served/weights.bin"
    head -c 100000 /dev/zero >"$scratch/gguf/m-Q4_K_M.gguf"
    start_hub acme/tiny="$scratch/served" acme/gguf="$scratch/gguf"
}

# block FILE LANGUAGE N: prints the Nth code block of that language in a Markdown file of the checkout.
block() {
    awk -v fence="\`\`\`$2" -v wanted="$3" '
        $0 == "```" { inside = 0 }
        inside { print; found = 1 }
        $0 == fence && ++seen == wanted { inside = 1 }
        END { exit !found }' "$checkout/$1" || fail "$1 has no $2 block number $3"
}
