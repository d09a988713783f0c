# shellcheck shell=bash disable=SC2154 # shell.sh sets the variables
# What the tests of installations and of release files share. Source it after shell.sh.

needed() { readelf --dynamic "$1" | sed -n 's/.*(NEEDED).*\[\(.*\)\]/\1/p'; }
is_static() { [[ $(needed "$1") != *libhfcache* ]] || fail "$1 needs the shared library"; }
drops_unused_code() { [[ $(nm "$1") != *" hfc_plan_execute"* ]] || fail "$1 holds code that it never calls"; }

build_with_cmake() {
    quietly cmake -B build "$@"
    quietly cmake --build build --parallel 2
}

# are_the_functions_of_the_header FILE: the input, which lists that file's exports, names them all and nothing else.
are_the_functions_of_the_header() {
    sort -u >"$scratch/exports"
    grep -hvE '^ ?(/|\*)' "$checkout"/include/hfcache/*.h | grep -oE '\bhfc_\w+\(' | tr -d '(' | sort -u |
        diff - "$scratch/exports" || fail "$1 exports other names than the header"
}

exports_the_header() {
    are_the_functions_of_the_header "$1" < <(nm --dynamic --defined-only --format=just-symbols "$1")
}

# expect_msvc_link_line OPTION...: configures the project in this folder as if for MSVC, and reads how CMake would link
# its static library. Nothing is compiled.
expect_msvc_link_line() {
    quietly cmake -B msvc -G 'Unix Makefiles' --toolchain "$checkout/tests/support/msvc.cmake" "$@"
    local line
    line=$(cat msvc/CMakeFiles/app.dir/{build.make,link.txt} 2>/dev/null | grep -F /out:app.exe || true)
    [[ $line == *hfcache.lib*" ws2_32.lib"* && $line != *" -"[lW]* && $line != *gc-sec* ]] || fail "MSVC would be given: $line"
}

# manual HEADING LANGUAGE [N]: prints the first, or Nth, code block of that language after a heading of docs/install.md.
manual() {
    sed -nE "/^#+ $1\$/,\$p" "$checkout/docs/install.md" >"$scratch/section.md"
    checkout=$scratch block section.md "$2" "${3:-1}"
}

# follow HEADING [N]: runs such a block of shell commands.
follow() {
    manual "$1" sh "${2:-1}" >"$scratch/steps"
    quietly bash -e "$scratch/steps"
}

# new_project NAME: makes a folder outside the checkout with the README's C++ program in it, and goes there.
new_project() {
    mkdir "$scratch/$1"
    cd "$scratch/$1" || exit
    cp "$checkout/examples/cpp/readme.cpp" main.cpp
}

# commit_all FOLDER: makes it a git repository with one commit.
commit_all() {
    git init --quiet --initial-branch main "$1"
    git -C "$1" add --all
    git -C "$1" -c user.name=test -c user.email=test@localhost commit --quiet --message test
}

# copy_source FOLDER: the checkout's files as they are now, committed or not.
copy_source() {
    mkdir "$1"
    git -C "$checkout" ls-files -z --cached --others --exclude-standard |
        tar -C "$checkout" --null --ignore-failed-read -cT - | tar -xC "$1"
}
