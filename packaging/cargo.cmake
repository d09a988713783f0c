# Builds the library from source. CMakeLists.txt includes this, and packaging/install.sh passes the same arguments.

find_program(HFCACHE_CARGO cargo HINTS ENV CARGO_HOME "$ENV{HOME}/.cargo" "$ENV{USERPROFILE}/.cargo" PATH_SUFFIXES bin)
if(NOT HFCACHE_CARGO)
    message(FATAL_ERROR "hfcache is built with cargo, which was not found. Install Rust, set HFCACHE_CARGO, or set "
        "HFCACHE_RELEASES to a release that has this platform.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT HFCACHE_RUST_TARGET)
    message(FATAL_ERROR "To cross-compile hfcache, set HFCACHE_RUST_TARGET, such as aarch64-unknown-linux-gnu.")
endif()

set(features "")
if(HFCACHE_HUB)
    set(features --features hub)
endif()
set(built "${HFCACHE_CARGO_TARGET_DIR}/dist")
set(target_arguments "")
if(HFCACHE_RUST_TARGET)
    set(built "${HFCACHE_CARGO_TARGET_DIR}/${HFCACHE_RUST_TARGET}/dist")
    set(target_arguments --target ${HFCACHE_RUST_TARGET})
endif()

# The libraries are copied out of cargo's folder, which other builds may share.
file(MAKE_DIRECTORY "${lib}")
set(built_archives ${STATIC} ${IMPORT_LIBRARY})
list(TRANSFORM built_archives PREPEND "${built}/")
if(NOT WIN32)
    file(CREATE_LINK ${shared_name} "${lib}/${major_name}" SYMBOLIC)
    file(CREATE_LINK ${major_name} "${lib}/${cargo_shared}" SYMBOLIC)
endif()

# Cargo knows what is out of date, so it always runs. Make's job server does not reach it.
add_custom_target(hfcache_cargo ALL
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
        "${HFCACHE_CARGO}" rustc --locked --lib --crate-type cdylib,staticlib --profile dist
        --no-default-features ${features} --target-dir "${HFCACHE_CARGO_TARGET_DIR}" ${target_arguments}
        -- -C force-frame-pointers=yes ${link_arguments} --print "native-static-libs=${built}/system-libraries"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${cargo_shared}" "${shared}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${built_archives} "${lib}"
    BYPRODUCTS "${shared}" ${archives}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)
