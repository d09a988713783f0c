# shellcheck shell=bash
# Sourced by the scripts: where `scripts/toolchain` keeps what it installs.
export HFCACHE_TOOLS=${HFCACHE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/hfcache-tools}
export PATH=$HFCACHE_TOOLS/bin:$PATH
# The scripts install the library in folders of their own, whatever the caller has set for `make install`.
unset PREFIX LIBDIR INCLUDEDIR DESTDIR HUB RUST_TARGET

# isolate_environment FOLDER: keeps the programs under test from the user's cache, token and proxy.
isolate_environment() {
    unset "${!HF_@}" "${!HUGGING@}" {http,https,all}_proxy {HTTP,HTTPS,ALL}_PROXY
    export HF_HOME=$1/home
}

# need NAME...: ends the script unless every program, or path if NAME has a slash, is there.
# That is a skip on a developer's machine and a failure in CI.
need() {
    local name
    for name in "$@"; do
        case $name in
        */*) [[ -e $name ]] && continue ;;
        *) command -v "$name" >/dev/null && continue ;;
        esac
        if [[ -n ${CI:-} ]]; then
            echo "FAILED $0: $name is missing" >&2
            exit 1
        fi
        echo "SKIPPED $0: $name is missing"
        exit 0
    done
}
