# Every C example and download.c, on the shared and on the static library of an unpacked archive.
cmake_minimum_required(VERSION 3.21)
project(examples C)
find_package(hfcache REQUIRED)

file(GLOB sources download.c ../../examples/c/*.c)
foreach(source ${sources})
    get_filename_component(name "${source}" NAME_WE)
    foreach(library hfcache static)
        add_executable(${name}-${library} "${source}")
        target_link_libraries(${name}-${library} PRIVATE hfcache::${library})
        # The expression keeps Visual Studio from adding a folder for the configuration.
        set_target_properties(${name}-${library} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "$<1:${PROJECT_BINARY_DIR}>")
    endforeach()
endforeach()

if(WIN32)
    get_target_property(dll hfcache::hfcache IMPORTED_LOCATION)
    file(COPY "${dll}" DESTINATION "${PROJECT_BINARY_DIR}")
endif()
