#!/usr/bin/env bash
# tour.sh SCRATCH BUILD ARCHIVE FOUND [RUNNER...]: runs the examples that archive.sh has built, and the command.
# It is a program of its own so that it can run in the chroot that has Wine.
set -euo pipefail
scratch=$1 build=$2 archive=$3 found_model=$4 runner=("${@:5}")
suffix='' good=1
# Without symlinks a stored file has no hash to be checked against.
if [[ -e $archive/bin/hfcache.exe ]]; then suffix=.exe good=''; fi
weights=$scratch/served/weights.bin commit=0123456789abcdef0123456789abcdef01234567
hash=$(sha256sum <"$weights" | cut -c-64)

# says STATUS TEXT PROGRAM ARGUMENT...
says() {
    local status=0 output
    output=$(timeout 120 "${runner[@]}" "$3$suffix" "${@:4}" 2>&1) || status=$?
    [[ $status == "$1" && $output == *"$2"* ]] && return
    printf 'FAILED %s: wanted status %s and "%s", and got %s:\n%s\n' "${*:3}" "$1" "$2" "$status" "$output" >&2
    exit 1
}

new_cache() {
    HF_HOME=$(mktemp -d "$scratch/cache.XXXXXX")
}

for hub in OFF ON; do
    for library in hfcache static; do (
        example() { says "$1" "$2" "$build/$hub/$3-$library" "${@:4}"; }
        example 0 "$found_model" find ggml-org/gemma-3-1b-it-GGUF:Q4_K_M
        new_cache
        example 0 "fetching 2.0M" store acme/a $commit sub/model.bin "$weights"
        cmp "$weights" "$HF_HOME/hub/models--acme--a/snapshots/$commit/sub/model.bin"
        example 0 "model.bin" resolve acme/a sub/model.bin
        example 1 "not cached" resolve acme/a other
        example 0 "model/acme/a 2.0M" scan
        example 0 "$good of 1 files are good" verify
        example 0 "would free 0.0" prune 9000000
        example 0 "freed 2.0M" delete --yes model/acme/a
        example 0 "scanned  someone/tiny-fork: 8.0M" share "$HF_HOME/share"
        if [[ $hub == ON ]]; then
            SSL_CERT_FILE=$scratch/hub.pem example 0 "downloaded 2.0M" download
        else
            example 1 "Hub" download
        fi
    ); done
done

new_cache
SSL_CERT_FILE='' says 1 "127.0.0.1" "$archive/bin/hfcache" download acme/tiny
SSL_CERT_FILE=$scratch/hub.pem says 0 "models--acme--tiny" "$archive/bin/hfcache" download acme/tiny
cmp "$weights" "$HF_HOME"/hub/models--acme--tiny/snapshots/*/weights.bin
grep -rqF "$hash" "$HF_HOME/hub/models--acme--tiny/trees"
says 0 "" "$archive/bin/hfcache" verify acme/tiny
echo "ran the examples and the command${runner[0]:+ under ${runner[0]}}"
