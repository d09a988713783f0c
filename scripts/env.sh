# shellcheck shell=bash
# Sourced by the scripts: where `scripts/toolchain` keeps what it installs.
export HFCACHE_TOOLS=${HFCACHE_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/hfcache-tools}
export PATH=$HFCACHE_TOOLS/bin:$PATH
