#!/bin/sh
# The work of `make library`, `make install` and `make uninstall`, whose variables come in the environment.
# cargo.cmake builds with the same arguments, and install.cmake installs the same files.
set -eu

version=$(sed -n 's/^#define HFC_VERSION "\(.*\)"/\1/p' include/hfcache.h)
major=${version%%.*}
built=$CARGO_TARGET_DIR/${RUST_TARGET:+$RUST_TARGET/}dist
features=
if [ "$HUB" = 1 ]; then features=hub; fi

case ${RUST_TARGET:-$(uname -s)} in
Darwin | *-apple-*)
    link_name=libhfcache.dylib soname=libhfcache.$major.dylib real_name=libhfcache.$version.dylib
    name_flag=-Wl,-install_name,@rpath/$soname drop_unused=-Wl,-dead_strip
    ;;
MINGW* | MSYS* | CYGWIN* | *-windows-*)
    echo "On Windows, build and install with CMake: see docs/install.md" >&2
    exit 1
    ;;
*)
    link_name=libhfcache.so soname=libhfcache.so.$major real_name=libhfcache.so.$version
    name_flag=-Wl,-soname,$soname drop_unused=-Wl,--gc-sections
    ;;
esac

# Not every shell expands the tilde of `PREFIX=~/x`, and the installed files must name absolute paths.
absolute() {
    case $1 in
    /* | '') printf '%s\n' "${1%/}" ;;
    \~ | \~/*) printf '%s\n' "$HOME${1#\~}" ;;
    *) printf '%s\n' "$PWD/${1#./}" ;;
    esac
}

PREFIX=$(absolute "$PREFIX") LIBDIR=$(absolute "$LIBDIR") INCLUDEDIR=$(absolute "$INCLUDEDIR")
DESTDIR=$(absolute "${DESTDIR:-}")
lib=$DESTDIR$LIBDIR include=$DESTDIR$INCLUDEDIR
system_libraries=$(absolute "$built")/system-libraries

build() {
    mkdir -p "$built"
    rm -f "$built/features"
    # Make's job server does not reach this far, and cargo would warn of that.
    # Frame pointers shrink the unwinding tables.
    MAKEFLAGS='' "$CARGO" rustc --locked --lib --crate-type cdylib,staticlib --profile dist \
        --no-default-features --features "$features" --target-dir "$CARGO_TARGET_DIR" \
        ${RUST_TARGET:+--target "$RUST_TARGET"} -- -C force-frame-pointers=yes -C "link-arg=$name_flag" \
        --print "native-static-libs=$system_libraries"
    echo "$features" >"$built/features"
}

# Whether `make library` left what is asked for, so that `sudo make install` needs no cargo.
is_built() {
    [ -f "$built/features" ] && [ "$(cat "$built/features")" = "$features" ] &&
        [ -z "$(find src build.rs Cargo.toml Cargo.lock "$built/$link_name" -newer "$built/features")" ]
}

for_sed() { printf '%s\n' "$1" | sed 's/[\\&|]/\\&/g'; }
for_pkg_config() { for_sed "$(printf '%s\n' "$1" | sed 's/[ #"'\'']/\\&/g')"; }

# fill TEMPLATE FOLDER
fill() {
    # Every compiler adds its own runtime, and a wholly static program must not name the shared one.
    libraries=$(tr ' ' '\n' <"$system_libraries" | grep -vx -e -lc -e -lgcc_s -e -lSystem | paste -sd ' ' -)
    sed -e "s|@VERSION@|$version|" -e "s|@MAJOR@|$major|" -e "s|@HUB@|$HUB|" \
        -e "s|@LIBDIR@|$(for_sed "$LIBDIR")|" -e "s|@INCLUDEDIR@|$(for_sed "$INCLUDEDIR")|" \
        -e "s|@PC_PREFIX@|$(for_pkg_config "$PREFIX")|" \
        -e "s|@PC_LIBDIR@|$(for_pkg_config "$(under_prefix "$LIBDIR")")|" \
        -e "s|@PC_INCLUDEDIR@|$(for_pkg_config "$(under_prefix "$INCLUDEDIR")")|" \
        -e "s|@SHARED@|$real_name|" -e "s|@SONAME@|${name_flag##*,}|" -e "s|@IMPORT_LIBRARY@||" \
        -e "s|@STATIC@|libhfcache.a|" -e "s|@SYSTEM_LIBRARIES@|$libraries|" \
        -e "s|@DROP_UNUSED@|$drop_unused|" "packaging/$1.in" >"$2/$1"
    chmod 644 "$2/$1"
}

under_prefix() {
    case $1 in
    "$PREFIX"/*) printf '%s\n' "\${prefix}${1#"$PREFIX"}" ;;
    *) printf '%s\n' "$1" ;;
    esac
}

case $1 in
build)
    build
    ;;
install)
    is_built || build
    umask 022
    mkdir -p "$include" "$lib/pkgconfig" "$lib/cmake/hfcache"
    install -m 644 include/hfcache.h bindings/cpp/hfcache.hpp "$include"
    for parts in hfcache hfcache/generated hfcache/members; do
        mkdir -p "$include/$parts"
        install -m 644 bindings/cpp/$parts/*.hpp "$include/$parts"
    done
    install -m 644 include/hfcache/*.h "$include/hfcache"
    install -m 644 "$built/libhfcache.a" "$lib"
    install -m 755 "$built/$link_name" "$lib/$real_name"
    ln -sf "$real_name" "$lib/$soname"
    ln -sf "$soname" "$lib/$link_name"
    fill hfcache.pc "$lib/pkgconfig"
    fill hfcache-static.pc "$lib/pkgconfig"
    install -m 644 packaging/hfcache-static.cmake "$lib/cmake/hfcache"
    fill hfcache-config.cmake "$lib/cmake/hfcache"
    fill hfcache-config-version.cmake "$lib/cmake/hfcache"
    echo "Installed hfcache $version in $lib and $include"
    ;;
uninstall)
    rm -f "$include/hfcache.h" "$include/hfcache.hpp" "$include"/hfcache/*.h "$include"/hfcache/*.hpp \
        "$include"/hfcache/*/*.hpp "$lib/libhfcache.a" "$lib/$real_name" \
        "$lib/$soname" "$lib/$link_name" "$lib/pkgconfig/hfcache.pc" "$lib/pkgconfig/hfcache-static.pc" \
        "$lib"/cmake/hfcache/hfcache-*.cmake
    for folder in "$include/hfcache/generated" "$include/hfcache/members" "$include/hfcache" "$lib/cmake/hfcache"; do
        if [ -d "$folder" ]; then rmdir "$folder"; fi
    done
    ;;
esac
