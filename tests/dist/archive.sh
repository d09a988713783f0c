# shellcheck shell=bash disable=SC2154 # tests/dist.sh sets the variables
# Builds the C examples against an archive with find_package, and runs them in the way that this machine can.

# Serves acme/tiny over HTTPS, under a certificate that only SSL_CERT_FILE vouches for.
# Wine looks for the address among the DNS names alone.
start_secure_hub() {
    mkdir "$scratch/served"
    printf '{}' >"$scratch/served/config.json"
    seq 300000 >"$scratch/served/weights.bin"
    MSYS2_ARG_CONV_EXCL=/CN quietly openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=loopback \
        -addext subjectAltName=IP:127.0.0.1,DNS:127.0.0.1 -addext extendedKeyUsage=serverAuth \
        -out "$scratch/hub.pem" -keyout "$scratch/hub.key"
    start_hub --tls "$scratch/hub.pem" "$scratch/hub.key" acme/tiny="$scratch/served"
    HF_ENDPOINT=${HF_ENDPOINT%$'\r'}
}

# unpack_archive TARGET: sets `unpacked` to its folder, which has a space in its path.
unpack_archive() {
    local name=hfcache-$version-$1 file
    unpacked="$scratch/un packed/$name"
    mkdir -p "${unpacked%/*}"
    case $1 in
    *-windows-*) unzip -q "$RELEASE/$name.zip" -d "${unpacked%/*}" ;;
    *) tar -xf "$RELEASE/$name.tar.gz" -C "${unpacked%/*}" ;;
    esac
    for file in LICENSE licenses/{rust/MIT.txt,serde-*/LICENSE-MIT,ureq-*/LICENSE-MIT.txt,clap-*/LICENSE-MIT}; do
        compgen -G "$unpacked/$file" >/dev/null || fail "$name has no $file"
    done
    grep -q '^\.TH hfcache' "$unpacked/share/man/man1/hfcache.1" || fail "$name has no manual"
    bash -n "$unpacked/share/bash-completion/completions/hfcache"
}

# run_examples TARGET
run_examples() {
    local options=() runner=() build=$scratch/examples-$1 hub
    if [[ $1 != "$host" ]]; then cross_options "$1"; fi
    for hub in OFF ON; do
        quietly cmake -S "$checkout/tests/dist" -B "$build/$hub" -DCMAKE_PREFIX_PATH="$unpacked" -DHFCACHE_HUB=$hub \
            "${options[@]}"
        quietly cmake --build "$build/$hub" --config Release --parallel 2
    done
    if [[ $1 == *-apple-* && $1 != "$host" ]]; then
        echo "linked, and not run"
        return
    fi
    local tour=("$checkout/tests/dist/tour.sh" "$scratch" "$build" "$unpacked")
    tour+=("$(wanted_by "$checkout/examples/c/readme.c")")
    if [[ $1 == *-windows-* && $1 != "$host" ]]; then
        under_wine "${tour[@]}" wine
    else
        "${tour[@]}" "${runner[@]}"
    fi
    if [[ $1 == x86_64-unknown-linux-gnu && $1 == "$host" ]]; then
        step "the same on a processor with nothing newer than SSE3"
        need qemu-x86_64
        "${tour[@]}" qemu-x86_64 -cpu qemu64
    fi
}

# cross_options TARGET: sets its caller's `options` for CMake, and `runner`.
cross_options() {
    local system=Linux zig_target=${1/-unknown/} libraries=-lunwind compiler
    case $1 in
    aarch64-unknown-linux-gnu)
        need qemu-aarch64 /usr/aarch64-linux-gnu/lib/libc.so.6
        zig_target+=.2.17 runner=(qemu-aarch64 -L /usr/aarch64-linux-gnu)
        ;;
    *-musl)
        need /lib/ld-musl-x86_64.so.1
        # Zig's runtime for debugging calls statx, which Debian's musl is too old to have.
        zig_target+=' -O2 -s'
        ;;
    *-darwin)
        system=Darwin zig_target=${1%%-*}-macos.13.0
        local sdk=$CARGO_TARGET_DIR/release-files/MacOSX.sdk
        need "$sdk"
        libraries="-F$sdk/System/Library/Frameworks -L$sdk/usr/lib"
        options=(-DCMAKE_INSTALL_NAME_TOOL=true)
        ;;
    *-windows-*)
        need x86_64-w64-mingw32-gcc-win32 "$HFCACHE_TOOLS/trixie/usr/lib/wine"
        options=(-DCMAKE_SYSTEM_NAME=Windows -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-win32)
        return
        ;;
    esac
    need "$tools/python-zig"
    compiler=$scratch/cc-$1
    printf '#!/bin/sh\nexec "%s" cc -target %s "$@"\n' "$tools/python-zig" "$zig_target" >"$compiler"
    chmod +x "$compiler"
    options+=(-DCMAKE_SYSTEM_NAME="$system" -DCMAKE_C_COMPILER="$compiler" -DCMAKE_C_STANDARD_LIBRARIES="$libraries"
        -DCMAKE_LINK_DEPENDS_USE_LINKER=OFF)
}
