#!/usr/bin/env bash
# Packs the npm package around the debug library, installs it outside the checkout with no Rust, and tests it there.
#
# One step runs a real model. HFCACHE_REAL_HUB names another address for the Hub, or is `skip` to leave it out.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/support/shell.sh
transformers=$HFCACHE_TOOLS/transformers/node_modules/@huggingface python=$HFCACHE_TOOLS/python/bin/python
need node npm python3 strip "$transformers" "$python"

step "packing"
cargo build --locked --quiet --lib
strip -o "$scratch/library" "$CARGO_TARGET_DIR/debug/libhfcache.so"
python3 -B packaging/release/npm_package.py "$scratch" "$scratch/library"

step "installing"
hide_rust
unset HFCACHE_LIBRARY
mkdir "$scratch/an app"
cd "$scratch/an app"
cp -R "$checkout"/examples/node/* "$checkout/bindings/node/test" .
quietly npm install --ignore-scripts --prefer-offline --no-audit --no-fund "$scratch"/hfcache-*.tgz

step "tests"
LOOPBACK_HUB_SCRIPT=$checkout/tests/support/loopback_hub.py node --test --test-timeout 300000 --test-reporter spec \
    test/*.test.js
expect function node --input-type=commonjs -p 'typeof require("hfcache").pull'

step "examples"
python3 "$checkout/tests/support/check_manager.py" examples/node/manager.js node manager.js
mkdir "$scratch/served"
printf GGUF >"$scratch/served/gemma-3-1b-it-Q4_K_M.gguf"
"$python" "$checkout/tests/serve/tiny_bert.py" "$scratch/bert"
start_hub ggml-org/gemma-3-1b-it-GGUF="$scratch/served" Xenova/all-MiniLM-L6-v2="$scratch/bert"
HF_HUB_OFFLINE=1 expect_failure ggml-org/gemma-3-1b-it-GGUF node readme.js
cmp "$(node readme.js 2>/dev/null)" "$scratch/served/gemma-3-1b-it-Q4_K_M.gguf"
ln -s "$transformers" node_modules/
expect "1.00 Bake" node embed.js

if [[ ${HFCACHE_REAL_HUB:-} == skip ]]; then
    echo "SKIPPED the real model, as HFCACHE_REAL_HUB says"
else
    step "a real model in transformers.js"
    HF_HOME=$scratch/real HF_ENDPOINT=${HFCACHE_REAL_HUB:-https://huggingface.co} quietly node embed.js
    [[ $(tail -n 2 "$scratch/output") == *"no longer need."*"for an hour." ]] || fail "$(cat "$scratch/output")"
fi
step "passed"
