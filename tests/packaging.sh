#!/usr/bin/env bash
# Installs the library in each way that docs/install.md gives, and builds and runs outside projects by its very steps.
set -euo pipefail
cd "$(dirname "$0")/.."
source tests/support/shell.sh
source tests/support/packaging.sh
need make cmake c++ pkg-config git python3 readelf nm

version=$(cargo pkgid | sed 's/.*[#@]//')
soname=libhfcache.so.${version%%.*}
export CARGO_HOME=${CARGO_HOME:-$HOME/.cargo} RUSTUP_HOME=${RUSTUP_HOME:-$HOME/.rustup}
export HOME=$scratch/user
prefix=$HOME/.local

model=$HF_HOME/hub/models--acme--tiny
mkdir -p "$model"/snapshots/"$(printf 'a%.0s' {1..40})"
printf 12345 >"$(echo "$model"/snapshots/*)/config.json"
works() { expect "acme/tiny 5.0" "$@"; }
files_in() { (cd "$1" && find . ! -type d | sort); }

step "make install"
# shellcheck disable=SC2016 # make's own dollar
expect "exports nothing." make --no-print-directory --eval 'probe: ; @echo "exports nothing$$PREFIX$$LIBDIR$$INCLUDEDIR."' probe
follow "With make"
library=$prefix/lib/libhfcache.so
expect "[$soname]" readelf --dynamic "$library"
exports_the_header "$library"
extra=$(needed "$library" | grep -vE '^(libc|libm|libdl|libpthread|librt|libgcc_s|ld-linux[-a-z0-9_]*)\.so' || true)
[[ -z $extra ]] || fail "the lean library needs $extra"
size=$(stat --dereference --format %s "$library")
echo "the lean library has $size bytes"
# The aim of 3 MiB is missed: see docs/performance.md. This keeps it from growing unnoticed.
((size <= 4300000)) || fail "that is more than 4.3 MB"

step "pkg-config"
new_project pkg-config
follow "With pkg-config"
works ./app
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
follow "With pkg-config" 2
is_static app
drops_unused_code app
works ./app
# shellcheck disable=SC2046 # these are several words
quietly c++ -std=c++17 main.cpp -o app $(pkg-config --cflags hfcache) "$prefix/lib/libhfcache.a" -Wl,--as-needed \
    $(pkg-config --static --libs hfcache)
is_static app
works ./app
[[ $(pkg-config --modversion hfcache) == "$version" && $(pkg-config --variable=hub hfcache) == 0 ]] || fail "hfcache.pc"
cat >version.c <<'C'
#include <hfcache.h>
#include <stdio.h>
int main(void) {
    printf("%d.%d.%d %s hub=%d\n", HFC_VERSION_MAJOR, HFC_VERSION_MINOR, HFC_VERSION_PATCH, hfc_version(),
           hfc_hub_is_supported());
}
C
# shellcheck disable=SC2046 # these are several words
quietly cc -static version.c $(pkg-config --static --cflags --libs hfcache) -o version
expect "$version $version hub=0" ./version

step "pulling over libcurl, with the lean library"
# shellcheck disable=SC2046 # these are several words
quietly cc "$checkout/examples/curl/pull.c" $(pkg-config --cflags --libs hfcache-static libcurl) -o pull
python3 "$checkout/tests/support/check_transport.py" ./pull
# shellcheck disable=SC2046 # these are several words
quietly cc "$checkout/examples/c/find.c" $(pkg-config --cflags --libs hfcache-static) -o find
strip find pull
echo "a static program has $(stat --format %s find) bytes to find a model, and $(stat --format %s pull) to pull one"
unset PKG_CONFIG_PATH

step "find_package, which brings C++17 and checks the version"
new_project found
manual "With find_package" cmake >CMakeLists.txt
build_with_cmake -DCMAKE_PREFIX_PATH="$prefix" -DCMAKE_CXX_STANDARD=11
works build/app
for unfit in 0.999 1000; do
    sed "s/hfcache 0.1/hfcache $unfit/" <(manual "With find_package" cmake) >CMakeLists.txt
    expect_failure "$version" cmake -B build
done

step "the examples, on the lean library"
quietly cmake -S "$checkout/examples/cpp" -B examples -DCMAKE_PREFIX_PATH="$prefix"
quietly cmake --build examples --target models
mkdir "$scratch/served"
printf '{}' >"$scratch/served/config.json"
start_hub acme/served="$scratch/served"
models=$PWD/examples/models
expect_failure Hub "$models" get acme/served

step "a staged and moved installation, a C project, and make uninstall"
cd "$checkout"
staged=(PREFIX='/opt/a & b' LIBDIR='/opt/a & b/lib/multiarch' DESTDIR="$scratch/stage")
quietly make install "${staged[@]}" CARGO=false
! grep -rlF "$scratch" "$scratch/stage" || fail "an installed file names DESTDIR"
PKG_CONFIG_PATH="$scratch/stage/opt/a & b/lib/multiarch/pkgconfig" \
    expect '-L/opt/a\ \&\ b/lib/multiarch' pkg-config --libs hfcache
cp -a "$scratch/stage/opt/a & b" "$scratch/moved here"
quietly make uninstall "${staged[@]}"
[[ -z $(files_in "$scratch/stage") ]] || fail "make uninstall left files"
expect_failure "must be 0 or 1" make install HUB=yes "${staged[@]}"
new_project c
cp ../pkg-config/version.c .
manual "With find_package" cmake | sed 's/CXX/C/; s/main.cpp/version.c/; s/hfcache::hfcache/hfcache::static/' >CMakeLists.txt
build_with_cmake -Dhfcache_DIR="$scratch/moved here/lib/multiarch/cmake/hfcache"
is_static build/app
drops_unused_code build/app
expect "hub=0" build/app

step "the link line for MSVC"
new_project msvc
cp ../c/version.c .
ln -s "$checkout" hfcache
manual "With FetchContent" cmake | sed '/FetchContent_/d; s/include(FetchContent)/add_subdirectory(hfcache)/' |
    sed 's/CXX/C/; s/main.cpp/version.c/' >CMakeLists.txt
expect_msvc_link_line -DHFCACHE_HUB=ON -DHFCACHE_RUST_TARGET=x86_64-pc-windows-msvc

# Each copy of the source below compiles again, which takes minutes when it is optimised. They share the dependencies.
export CARGO_TARGET_DIR=$CARGO_TARGET_DIR/packaging
export CARGO_PROFILE_DIST_OPT_LEVEL=0 CARGO_PROFILE_DIST_LTO=off CARGO_PROFILE_DIST_CODEGEN_UNITS=16
shared_target=-DHFCACHE_CARGO_TARGET_DIR=$CARGO_TARGET_DIR

step "add_subdirectory"
new_project nested
ln -s "$checkout" hfcache
manual "With FetchContent" cmake | sed '/FetchContent_/d; s/include(FetchContent)/add_subdirectory(hfcache)/' >CMakeLists.txt
sed -i 's/hfcache::static/hfcache::hfcache/' CMakeLists.txt
echo 'install(IMPORTED_RUNTIME_ARTIFACTS hfcache::hfcache)' >>CMakeLists.txt
build_with_cmake "$shared_target" -DCMAKE_CXX_STANDARD=11
works build/app
quietly cmake --install build --prefix shipped
[[ -e $(echo shipped/lib*/"$soname") && ! -e shipped/include ]] || fail "an app should ship the library alone"

step "FetchContent from a git URL, with the Hub client"
copy_source "$scratch/origin"
commit_all "$scratch/origin"
new_project fetched
cp "$checkout/examples/cpp/models.cpp" main.cpp
manual "With FetchContent" cmake | sed "s|/path/to/hfcache|$scratch/origin|" >CMakeLists.txt
build_with_cmake "$shared_target" -DHFCACHE_HUB=ON
is_static build/app
expect models--acme--served build/app get acme/served
[[ -z $(git -C build/_deps/hfcache-src status --porcelain --ignored) ]] || fail "the build wrote in the source folder"

step "make install HUB=1, under a program that was built for the lean library"
quietly make -C build/_deps/hfcache-src install HUB=1 PREFIX="$prefix"
exports_the_header "$library"
expect models--acme--served "$models" get acme/served
cd "$scratch/pkg-config"
export PKG_CONFIG_PATH=$prefix/lib/pkgconfig
[[ $(pkg-config --variable=hub hfcache) == 1 ]] || fail "hfcache.pc does not say that it has the Hub client"
follow "With pkg-config" 2
works ./app
files_in "$prefix" >"$scratch/installed-by-make"
rm -r "$prefix"

step "the archive of cargo package, installed with CMake and with make"
cd "$checkout"
quietly cargo package --locked --allow-dirty --no-verify
# With the archive's old dates, cargo would take the last build for this one.
tar --touch -xf "$CARGO_TARGET_DIR/package/hfcache-$version.crate" -C "$scratch"
cd "$scratch/hfcache-$version"
quietly cmake -B build "$shared_target" -DCMAKE_INSTALL_LIBDIR=lib
follow "With CMake alone"
diff <(files_in "$prefix") "$scratch/installed-by-make" || fail "CMake and make install different files"
cd "$scratch/pkg-config"
follow "With pkg-config"
works ./app
follow "With pkg-config" 2
is_static app
drops_unused_code app
works ./app
new_project found-again
manual "With find_package" cmake >CMakeLists.txt
build_with_cmake -DCMAKE_PREFIX_PATH="$prefix"
works build/app
quietly make -C "$scratch/hfcache-$version" install PREFIX="$scratch/again"
cmp "$library" "$scratch/again/lib/libhfcache.so"

step "passed"
