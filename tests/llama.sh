#!/usr/bin/env bash
# Real llama.cpp finds and loads, offline, the models that hfcache stored and shared.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/support/shell.sh
llama=$HFCACHE_TOOLS/llama python=$HFCACHE_TOOLS/python/bin/python
need g++ make cmake python3 "$llama/bin/llama-cli" "$python"

step "building the example"
cargo build --locked --quiet
quietly make install PREFIX="$scratch/prefix"
quietly cmake -S examples/llama -B "$scratch/build" -DCMAKE_PREFIX_PATH="$scratch/prefix;$llama" \
    -DCMAKE_CXX_FLAGS='-Wall -Wextra -Werror'
quietly cmake --build "$scratch/build"
hfcache=$CARGO_TARGET_DIR/debug/hfcache load=$scratch/build/llama-load

step "storing models"
model() { quietly "$python" tests/support/tiny_gguf.py "$scratch/$1" "${@:2}"; }
model all/tiny-Q4_K_M.gguf four
model all/Q8_0/tiny-Q8_0.gguf eight 2
model all/tiny-F16.gguf sixteen
# These sort first and have the tag, but are not the model.
for other in eagle3 imatrix mmproj mtp; do echo "$other" >"$scratch/all/$other-tiny-Q4_K_M.gguf"; done
mkdir "$scratch/large" "$scratch/odd"
cp -r "$scratch"/all/{Q8_0,tiny-F16.gguf} "$scratch/large"
cp "$scratch/all/tiny-F16.gguf" "$scratch/odd"
for repo in all large odd; do quietly "$hfcache" import "$scratch/$repo" "acme/$repo"; done
shard=Q8_0/tiny-Q8_0-00002-of-00002.gguf
content() { realpath "$("$hfcache" path "$1" "$shard")"; }
[[ $(content acme/all) == "$(content acme/large)" && $(content acme/all) == "$(realpath "$HF_HOME")"/hub/blobs/* ]] ||
    fail "the two repos do not share their shards"

step "the example"
expect "loaded four: 985088 parameters" "$load" acme/all:Q4_K_M
expect "loaded eight: 985088 parameters" "$load" acme/all:q8_0
expect "$shard" "$load" acme/all:Q8_0
expect "loaded sixteen" "$load" Acme/All:F16
expect "loaded four" "$load" acme/all
expect "loaded eight" "$load" acme/large
expect "loaded sixteen" "$load" acme/odd
expect_failure "acme/all:Q4_K is not cached; the cache has acme/all:Q8_0, acme/all:F16, acme/all:Q4_K_M" "$load" acme/all:Q4_K
expect_failure "acme/none:Q4_K_M is not cached" "$load" acme/none:Q4_K_M

step "llama-cli"
# This Hub has none of those repos, so whatever loads came from the cache.
start_hub acme/fork="$scratch/large"
cli() { env -u LLAMA_CACHE HOME="$scratch" MODEL_ENDPOINT="$HF_ENDPOINT" timeout 120 "$llama/bin/llama-cli" "$@" </dev/null; }
for name in acme/all:Q4_K_M acme/all:Q8_0 acme/large:Q8_0; do expect "$name" cli --cache-list; done
run=(--offline --no-mmproj --single-turn --prompt hi --n-predict 4 --grammar 'root ::= "fine"' --threads 1)
# This release of llama.cpp does not know that draft yet.
quietly "$hfcache" rm --yes hf://acme/all/eagle3-tiny-Q4_K_M.gguf
expect fine cli -hf acme/all:Q4_K_M "${run[@]}"
expect fine cli -hf acme/large:Q8_0 "${run[@]}"

step "llama.cpp and hfcache fetch the same files"
env -u LLAMA_CACHE HOME="$scratch" python3 tests/model/compare_llama.py "$llama/bin/llama-cli" "$hfcache"

step "what was copied, moved and layered"
quietly "$hfcache" copy model/acme/all:Q8_0 --to "$scratch/copied" --self-contained
quietly "$hfcache" move model/acme/all --cache-dir "$scratch/copied" --to "$scratch/moved" --yes
HF_HUB_CACHE=$scratch/moved expect fine cli -hf acme/all:Q8_0 "${run[@]}"
HF_HUB_CACHE=$scratch/own HFCACHE_LAYERS=$scratch/moved expect "loaded eight" "$load" acme/all:Q8_0
HFCACHE_LAYERS=$scratch/moved quietly "$hfcache" download acme/fork:Q8_0 --cache-dir "$scratch/own"
[[ $(HF_HUB_CACHE=$scratch/own content acme/fork) == */moved/* ]] || fail "the shard is not linked from the layer"
HF_HUB_CACHE=$scratch/own expect fine cli -hf acme/fork:Q8_0 "${run[@]}"

step "a deleted shard is missed in its own repo only"
quietly "$hfcache" rm --yes "hf://acme/all/$shard"
expect_failure "lacks $shard" "$load" acme/all:Q8_0
expect "loaded eight" "$load" acme/large:Q8_0
step "passed"
