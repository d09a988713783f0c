# shellcheck shell=bash disable=SC2154 # tests/dist.sh sets the variables
# FetchContent on a git URL, when it is told where the release is.

test_fetch_content() {
    step "FetchContent with a release"
    copy_source "$scratch/origin"
    commit_all "$scratch/origin"
    new_project fetched
    manual "With FetchContent" cmake | sed "s|/path/to/hfcache|$scratch/origin|" >CMakeLists.txt
    local pin copy="$scratch/a copy"
    pin=$(sha256sum <"$RELEASE/SHA256SUMS" | cut -c-64)
    build_with_cmake -DHFCACHE_RELEASES="file://$RELEASE/" -DHFCACHE_RELEASES_SHA256="${pin^^}"
    is_static build/app
    drops_unused_code build/app
    finds_the_model main.cpp build/app

    cp "$checkout/tests/dist/download.c" main.cpp
    sed -i "s|\.\./\.\.|$checkout|" main.cpp
    # With the hash pinned, what was fetched is enough.
    build_with_cmake -DHFCACHE_HUB=ON -DHFCACHE_RELEASES=/nowhere -DHFCACHE_INSTALL=ON -DCMAKE_INSTALL_LIBDIR=lib
    HF_HOME=$PWD/home SSL_CERT_FILE=$scratch/hub.pem expect "downloaded 2.0M" build/app
    quietly cmake --install build --prefix installed
    cmp installed/lib/libhfcache.so "$unpacked/full/lib/libhfcache.so"
    diff -r installed/include "$unpacked/include"

    step "a release that is damaged, missing, or for other platforms"
    refused() { rm -rf bad && expect_failure "$1" cmake -S "$scratch/origin" -B bad "${@:2}"; }
    cp -r "$RELEASE" "$copy"
    refused "not the expected one" -DHFCACHE_RELEASES="$copy" -DHFCACHE_RELEASES_SHA256="${pin//[0-9]/a}"
    echo >>"$copy/hfcache-$version-$host.tar.gz"
    refused "not the expected one" -DHFCACHE_RELEASES="$copy"
    [[ -z $(find bad -name 'libhfcache*') ]] || fail "a damaged archive was unpacked"
    refused "Cannot get" -DHFCACHE_RELEASES="file://$scratch/nowhere"
    sed -i "/$host/d" "$copy/SHA256SUMS"
    refused "built with cargo" -DHFCACHE_RELEASES="$copy"
    sed -i "s/-$version/-1000.0.0/" "$copy/SHA256SUMS"
    refused "release of" -DHFCACHE_RELEASES="$copy"
}
