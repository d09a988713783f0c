# shellcheck shell=bash disable=SC2154 # tests/dist.sh sets the variables
# The README's programs and the command, by the first steps of docs/install.md.

# Caches what the README's programs look for: a GGUF model by its name, or a file.
cache_readme_models() {
    local snapshot=$HF_HOME/hub/models--ggml-org--gemma-3-1b-it-GGUF/snapshots/0123456789abcdef0123456789abcdef01234567
    readme_gguf=gemma-3-1b-it-Q4_K_M.gguf
    mkdir -p "$snapshot"
    mkdir -p "$snapshot/../../refs"
    printf %s "${snapshot##*/}" >"$snapshot/../../refs/main"
    printf GGUF >"$snapshot/$readme_gguf"
    readme_file=$(basename "$(bash -ec 'source scripts/bindings.sh && cache_readme_model')")
}

# wanted_by SOURCE: the name of the file whose path that program prints.
wanted_by() {
    if grep -q gemma "$1"; then echo "$readme_gguf"; else echo "$readme_file"; fi
}

# finds_the_model SOURCE COMMAND...
finds_the_model() { expect "$(wanted_by "$1")" "${@:2}"; }

test_pkg_config() {
    step "C and C++ with pkg-config"
    need cc c++ pkg-config
    new_project pkg-config
    cp "$checkout/examples/c/readme.c" main.c
    follow "C and C\+\+"
    is_static app
    drops_unused_code app
    finds_the_model main.c env HF_HUB_OFFLINE=1 ./app
    echo "the README's C program has $(strip app && stat --format %s app) bytes"
    local flags
    read -ra flags < <(PKG_CONFIG_PATH=hfcache/full/lib/pkgconfig pkg-config --cflags --libs hfcache)
    quietly c++ -std=c++17 main.cpp -o app "${flags[@]}"
    LD_LIBRARY_PATH=hfcache/full/lib finds_the_model main.cpp ./app
    PKG_CONFIG_PATH=hfcache/full/lib/pkgconfig expect 1 pkg-config --variable=hub hfcache
}

test_go() {
    step "Go"
    need go gcc
    new_project go
    rm main.cpp
    cp "$checkout/examples/go/readme/main.go" .
    (
        export CGO_ENABLED=1 CC=gcc PKG_CONFIG=false GOPROXY=off GOTOOLCHAIN=local GOCACHE=$CARGO_TARGET_DIR/go
        quietly go mod init app
        follow Go
        [[ -z $(gofmt -l hfcache-go) ]] || fail "the Go module is not formatted"
        finds_the_model main.go ./app
        quietly go mod vendor
        rm -r hfcache-go
        quietly go build -mod=vendor
    )
    rm -r vendor
    finds_the_model main.go ./app
    if [[ $host == *-linux-* ]]; then
        only "the Go program needs" '^(libc|libm|libdl|libpthread|librt|libutil|libresolv|ld-linux.*)\.so' < <(needed app)
    fi
}

test_swift() {
    step "Swift"
    local swift=()
    if ! command -v swift >/dev/null; then
        need "$HFCACHE_TOOLS/trixie.installed"
        swift=("$checkout/scripts/in-trixie")
    fi
    new_project "swift app"
    mkdir -p Sources/app
    cp "$checkout/examples/swift/readme/main.swift" Sources/app
    follow Swift
    # As a version from a git URL, for which SwiftPM has the strictest rules.
    mv hfcache-swift "$scratch"
    commit_all "$scratch/hfcache-swift"
    git -C "$scratch/hfcache-swift" tag "$version"
    manual Swift swift |
        sed "s|path: \"hfcache-swift\"|url: \"file://$scratch/hfcache-swift\", from: \"$version\"|" >Package.swift
    CLANG_MODULE_CACHE_PATH=$CARGO_TARGET_DIR/swift-cache/modules quietly "${swift[@]}" swift build
    ! grep -i warning "$scratch/output" || fail "swift build warns"
    finds_the_model Sources/app/main.swift "${swift[@]}" .build/debug/app
}

test_node() {
    step "Node"
    need node npm
    new_project node
    cp "$checkout/examples/node/readme.js" app.mjs
    quietly npm install --ignore-scripts --prefer-offline --no-audit --no-fund "$RELEASE/hfcache-$version.tgz"
    finds_the_model app.mjs env HF_HUB_OFFLINE=1 node app.mjs
}

# Follows docs/tutorial.md in each of its languages, with a small stand-in for the real model.
test_tutorial() (
    step "the tutorial"
    need node npm go gcc pkg-config
    local settings=(CGO_ENABLED=1 CC=gcc GOPROXY=off GOTOOLCHAIN=local "GOCACHE=$CARGO_TARGET_DIR/go" no_proxy=127.0.0.1
        NPM_CONFIG_PREFER_OFFLINE=true NPM_CONFIG_AUDIT=false)
    mkdir "$scratch/minilm"
    printf '{}' >"$scratch/minilm/config.json"
    printf weights >"$scratch/minilm/model.safetensors"
    start_hub sentence-transformers/all-MiniLM-L6-v2="$scratch/minilm"
    local language file recipe number
    for track in js:manager.mjs:2 go:main.go:3 c:main.c:4; do
        IFS=: read -r language file recipe <<<"$track"
        new_project "tutorial-$language"
        rm main.cpp
        for number in {1..7}; do block docs/tutorial.md "$language" "$number"; done >"$file"
        { block docs/tutorial.md sh "$recipe" && block docs/tutorial.md sh 5; } >"$scratch/steps"
        expect "freed 9.0" env "${settings[@]}" bash -e "$scratch/steps"
    done
)

test_wheel() {
    step "the wheel"
    new_project wheel
    quietly python3 -m venv venv
    local PATH=$PWD/venv/bin:$PWD/venv/Scripts:$PATH
    follow "The command"
    [[ $(command -v hfcache) == "$PWD"/venv/* ]] || fail "pip did not install the command"
    if [[ -e $tools/uvx ]]; then
        expect "$version" "$tools/uvx" --offline --python "$PWD/venv/bin/python" --no-index --find-links "$RELEASE" \
            hfcache --version
    fi
    if [[ -e $tools/auditwheel && $host == *-linux-* ]]; then
        expect '"manylinux_2_17_' "$tools/auditwheel" show "$RELEASE"/*-manylinux_2_17_"${host%%-*}".whl
    fi

    if [[ ${HFCACHE_REAL_HUB:-} == skip ]]; then
        echo "SKIPPED the real model, as HFCACHE_REAL_HUB says"
        return
    fi
    local model=sentence-transformers/all-MiniLM-L6-v2
    local real=(env HF_HOME="$PWD/home" HF_ENDPOINT="${HFCACHE_REAL_HUB:-https://huggingface.co}" "${hub_timeouts[@]}")
    quietly "${real[@]}" hfcache download $model config.json model.safetensors
    expect 53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db \
        sha256sum "$("${real[@]}" hfcache path $model model.safetensors)"
}
