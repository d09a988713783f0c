# shellcheck shell=bash disable=SC2154 # shell.sh sets the variables
# What the tests of installations and of release files share. Source it after shell.sh.

needed() { readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }
is_static() { [[ $(needed "$1") != *libhfcache* ]] || fail "$1 needs the shared library"; }
drops_unused_code() { [[ $(nm "$1") != *" hfc_plan_execute"* ]] || fail "$1 holds code that it never calls"; }

build_with_cmake() {
    quietly cmake -B build "$@"
    quietly cmake --build build --parallel 2
}

exports_the_header() {
    diff <(grep -vE '^ ?(/|\*)' "$checkout/include/hfcache.h" | grep -oE '\bhfc_\w+\(' | tr -d '(' | sort -u) \
        <(nm --dynamic --defined-only --format=just-symbols "$1" | sort) || fail "$1 exports other names than the header"
}

# expect_msvc_link_line OPTION...: configures the project in this folder as if for MSVC, and reads how CMake would link
# its static library. Nothing is compiled.
expect_msvc_link_line() {
    quietly cmake -B msvc -G 'Unix Makefiles' --toolchain "$checkout/tests/support/msvc.cmake" "$@"
    local line
    line=$(cat msvc/CMakeFiles/app.dir/{build.make,link.txt} 2>/dev/null | grep -F /out:app.exe || true)
    [[ $line == *hfcache.lib*" ws2_32.lib"* && $line == *" secur32.lib"* && $line != *" -"[lW]* && $line != *gc-sec* ]] ||
        fail "MSVC would be given: $line"
}
