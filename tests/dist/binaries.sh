# shellcheck shell=bash disable=SC2154 # tests/dist.sh sets the variables
# Reads what an archive's binaries export and need, without running them.

# inspect_binaries TARGET
inspect_binaries() {
    local place
    # Some tools turn the slashes of a path into underscores.
    for place in "$checkout" "${CARGO_TARGET_DIR//[!a-zA-Z0-9]/_}" "$CARGO_TARGET_DIR" "$HFCACHE_TOOLS" /.cargo/registry /.rustup/; do
        ! grep -rlF "$place" "$unpacked" || fail "those files name $place, so they depend on the machine"
    done
    case $1 in
    *-linux-*) inspect_elf "$1" ;;
    *-darwin) inspect_mach_o ;;
    *-windows-*) inspect_windows ;;
    esac
}

# only WHAT PATTERN: every line of the input matches.
only() {
    local others
    others=$(grep -vE "$2" || true)
    [[ -z $others ]] || fail "$1: $others"
}

inspect_elf() {
    need readelf nm objdump
    local file newest
    for file in "$unpacked"/{lib/libhfcache.so,full/lib/libhfcache.so,bin/hfcache}; do
        only "$file needs" '^(libc|libm|libdl|libpthread|librt|libutil|ld-linux[-a-z0-9_]*)\.so' < <(needed "$file")
        if [[ $file == *.so ]]; then
            exports_the_header "$file"
            expect "[libhfcache.so.${version%%.*}]" readelf --dynamic "$file"
            expect NODELETE readelf --dynamic "$file"
        fi
        if [[ $1 == *-gnu ]]; then
            newest=$(readelf --version-info "$file" | grep -oE 'GLIBC_[0-9.]+' | sort -V | tail -n1)
            printf '%s\n' "$newest" GLIBC_2.17 | sort -VC || fail "$file needs $newest"
        fi
    done
    [[ $1 == *-gnu || -z $(needed "$unpacked/bin/hfcache") ]] || fail "the command for musl is not static"
    echo "the lean library has $(stat --dereference --format %s "$unpacked/lib/libhfcache.so") bytes"
    if [[ $1 == "$host" && $1 == x86_64-* ]]; then
        # They are there. A run on a processor without them then shows that they are chosen at run time.
        expect sha256rnds2 objdump --disassemble "$unpacked/lib/libhfcache.so"
        expect %ymm objdump --disassemble "$unpacked/lib/libhfcache.so"
    fi
}

inspect_mach_o() {
    need llvm-objdump llvm-nm
    local file
    for file in "$unpacked"/{lib/libhfcache.dylib,full/lib/libhfcache.dylib,bin/hfcache}; do
        only "$file needs" '^\s(/usr/lib/|/System/Library/Frameworks/|@rpath/libhfcache)' \
            < <(llvm-objdump --macho --dylibs-used "$file" | tail -n+2)
        expect "minos 13.0" llvm-objdump --macho --private-headers "$file"
        if [[ $file == *aarch64* ]]; then expect LC_CODE_SIGNATURE llvm-objdump --macho --private-headers "$file"; fi
        if [[ $file == *.dylib ]]; then
            expect "@rpath/libhfcache.${version%%.*}.dylib" llvm-objdump --macho --dylib-id "$file"
            are_the_functions_of_the_header "$file" < <(llvm-nm --extern-only --defined-only -j "$file" | cut -c2-)
        fi
    done
}

inspect_windows() {
    need llvm-readobj llvm-nm
    local file
    for file in "$unpacked"/{bin/hfcache.dll,full/bin/hfcache.dll,bin/hfcache.exe}; do
        only "$file needs" '^(api-ms-win-.*|kernel32|ntdll|advapi32|bcrypt(primitives)?|crypt32|secur32|ws2_32|userenv)\.dll' \
            < <(llvm-readobj --coff-imports "$file" | sed -n 's/^ *Name: //p' | tr '[:upper:]' '[:lower:]')
        if [[ $file == *.dll ]]; then
            are_the_functions_of_the_header "$file" < <(llvm-readobj --coff-exports "$file" | sed -n 's/^ *Name: //p')
        fi
    done
    new_project msvc
    cp "$checkout/examples/c/readme.c" main.c
    manual "With find_package" cmake | sed 's/CXX/C/; s/main.cpp/main.c/; s/hfcache::hfcache/hfcache::static/' >CMakeLists.txt
    expect_msvc_link_line -DCMAKE_PREFIX_PATH="$unpacked" -DHFCACHE_HUB=ON
}

inspect_xcframework() {
    step "the XCFramework"
    need llvm-objdump
    unzip -q "$RELEASE/hfcache-$version.xcframework.zip" -d "$scratch/xcframework"
    cd "$scratch/xcframework/CHFCache.xcframework" || exit
    local slice architecture
    python3 -c 'import plistlib
for each in plistlib.load(open("Info.plist", "rb"))["AvailableLibraries"]:
    plistlib.load(open(each["LibraryIdentifier"] + "/PrivacyInfo.xcprivacy", "rb"))
    for architecture in each["SupportedArchitectures"]:
        print(each["LibraryIdentifier"], architecture)' >"$scratch/slices"
    [[ -s $scratch/slices ]] || fail "the XCFramework has no slice"
    while read -r slice architecture; do
        [[ -e $slice/Headers/CHFCache/module.modulemap ]] || fail "$slice has no module map"
        llvm-objdump --macho --syms --arch="$architecture" "$slice/libhfcache.a" >"$scratch/symbols"
        are_the_functions_of_the_header "$slice" < <(grep -vF '*UND*' "$scratch/symbols" | sed -n 's/.* g .* _hfc_/hfc_/p')
        # Apple wants a reason for these calls, by category.
        declares_if_called "$slice" FileTimestamp '[fl]?stat(at)?|f?getattrlist(bulk|at)?'
        declares_if_called "$slice" DiskSpace 'f?statv?fs'
        declares_if_called "$slice" SystemBootTime mach_absolute_time
        echo "$slice has $architecture"
    done <"$scratch/slices"
}

# declares_if_called SLICE CATEGORY FUNCTIONS
declares_if_called() {
    if grep -qE "\*UND\* _($3)(.INODE64)?$" "$scratch/symbols"; then
        expect "NSPrivacyAccessedAPICategory$2" cat "$1/PrivacyInfo.xcprivacy"
    fi
}
