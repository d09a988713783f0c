# Builds the library with cargo, for add_subdirectory, FetchContent or an installation. See docs/install.md.
# packaging/install.sh builds with the same arguments and installs the same files.
cmake_minimum_required(VERSION 3.21)

file(STRINGS include/hfcache.h VERSION REGEX "^#define HFC_VERSION \"")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" VERSION "${VERSION}")
project(hfcache VERSION ${VERSION} LANGUAGES C)
set(MAJOR ${PROJECT_VERSION_MAJOR})

option(HFCACHE_HUB "Include the Hub client" OFF)
option(HFCACHE_INSTALL "Install the libraries, the headers and the package files" ${PROJECT_IS_TOP_LEVEL})
set(HFCACHE_RUST_TARGET "" CACHE STRING "Rust's name for the platform to build for; by default this one")
set(HFCACHE_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")
find_program(HFCACHE_CARGO cargo HINTS ENV CARGO_HOME "$ENV{HOME}/.cargo" "$ENV{USERPROFILE}/.cargo" PATH_SUFFIXES bin)
if(NOT HFCACHE_CARGO)
    message(FATAL_ERROR "hfcache is built with cargo, which was not found. Install Rust, or set HFCACHE_CARGO.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT HFCACHE_RUST_TARGET)
    message(FATAL_ERROR "To cross-compile hfcache, set HFCACHE_RUST_TARGET, such as aarch64-unknown-linux-gnu.")
endif()

# The files' names, and what the static library needs of the system.
set(STATIC libhfcache.a)
set(IMPORT_LIBRARY "")
set(SONAME "")
set(link_arguments "")
if(WIN32)
    set(cargo_shared hfcache.dll)
    set(shared_name hfcache.dll)
    set(system -ladvapi32 -lbcrypt -ldbghelp -lntdll -luserenv -lws2_32)
    set(hub_system -lcrypt32 -lncrypt -lsecur32)
    if(MSVC)
        set(STATIC hfcache.lib)
        set(IMPORT_LIBRARY hfcache.dll.lib)
    else()
        set(IMPORT_LIBRARY libhfcache.dll.a)
    endif()
elseif(APPLE)
    set(cargo_shared libhfcache.dylib)
    set(shared_name libhfcache.${VERSION}.dylib)
    set(major_name libhfcache.${MAJOR}.dylib)
    set(SONAME @rpath/${major_name})
    set(link_arguments -C link-arg=-Wl,-install_name,${SONAME})
    set(system -liconv -lm)
    set(hub_system "-framework Security" "-framework CoreFoundation")
else()
    set(cargo_shared libhfcache.so)
    set(shared_name libhfcache.so.${VERSION})
    set(major_name libhfcache.so.${MAJOR})
    set(SONAME ${major_name})
    set(link_arguments -C link-arg=-Wl,-soname,${SONAME})
    set(system -lutil -lrt -lpthread -lm -ldl)
    set(hub_system "")
endif()

set(HUB 0)
set(features "")
if(HFCACHE_HUB)
    set(HUB 1)
    set(features --features hub)
    list(PREPEND system ${hub_system})
endif()
list(JOIN system " " SYSTEM_LIBRARIES)

set(built "${HFCACHE_CARGO_TARGET_DIR}/dist")
set(target_arguments "")
if(HFCACHE_RUST_TARGET)
    set(built "${HFCACHE_CARGO_TARGET_DIR}/${HFCACHE_RUST_TARGET}/dist")
    set(target_arguments --target ${HFCACHE_RUST_TARGET})
endif()

# The libraries are copied out of cargo's folder, which other builds may share.
set(lib "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${lib}")
set(archives ${STATIC} ${IMPORT_LIBRARY})
list(TRANSFORM archives PREPEND "${built}/" OUTPUT_VARIABLE built_archives)
list(TRANSFORM archives PREPEND "${lib}/")
set(links "")
if(NOT WIN32)
    file(CREATE_LINK ${shared_name} "${lib}/${major_name}" SYMBOLIC)
    file(CREATE_LINK ${major_name} "${lib}/${cargo_shared}" SYMBOLIC)
    set(links "${lib}/${major_name}" "${lib}/${cargo_shared}")
endif()

# Cargo knows what is out of date, so it always runs. Make's job server does not reach it.
add_custom_target(hfcache_cargo ALL
    COMMAND "${CMAKE_COMMAND}" -E env --unset=MAKEFLAGS
        "${HFCACHE_CARGO}" rustc --locked --lib --crate-type cdylib,staticlib --profile dist
        --no-default-features ${features} --target-dir "${HFCACHE_CARGO_TARGET_DIR}" ${target_arguments}
        -- -C force-frame-pointers=yes ${link_arguments} --print "native-static-libs=${built}/system-libraries"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${cargo_shared}" "${lib}/${shared_name}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${built_archives} "${lib}"
    BYPRODUCTS "${lib}/${shared_name}" ${archives}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

add_library(hfcache::hfcache SHARED IMPORTED GLOBAL)
set_target_properties(hfcache::hfcache PROPERTIES IMPORTED_LOCATION "${lib}/${shared_name}")
if(WIN32)
    set_target_properties(hfcache::hfcache PROPERTIES IMPORTED_IMPLIB "${lib}/${IMPORT_LIBRARY}")
else()
    set_target_properties(hfcache::hfcache PROPERTIES IMPORTED_SONAME "${SONAME}")
endif()
add_library(hfcache::static STATIC IMPORTED GLOBAL)
set_target_properties(hfcache::static PROPERTIES IMPORTED_LOCATION "${lib}/${STATIC}")
include(packaging/hfcache-static.cmake)
_hfcache_link_static("${SYSTEM_LIBRARIES}")
foreach(target hfcache::hfcache hfcache::static)
    target_include_directories(${target} INTERFACE "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/bindings/cpp")
    target_compile_features(${target} INTERFACE cxx_std_17)
    add_dependencies(${target} hfcache_cargo)
endforeach()

if(HFCACHE_INSTALL)
    include(packaging/install.cmake)
endif()
