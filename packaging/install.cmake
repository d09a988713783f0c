# The install rules of CMakeLists.txt.
include(GNUInstallDirs)

set(LIBDIR "${CMAKE_INSTALL_FULL_LIBDIR}")
set(INCLUDEDIR "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
list(JOIN system " " SYSTEM_LIBRARIES)

install(FILES include/hfcache.h bindings/cpp/hfcache.hpp TYPE INCLUDE)
install(FILES ${archives} ${links} TYPE LIB)
if(WIN32)
    install(PROGRAMS "${lib}/${shared_name}" TYPE BIN)
    file(RELATIVE_PATH SHARED "${LIBDIR}" "${CMAKE_INSTALL_FULL_BINDIR}/${shared_name}")
else()
    install(PROGRAMS "${lib}/${shared_name}" TYPE LIB)
    set(SHARED ${shared_name})
endif()

foreach(file hfcache-config.cmake hfcache-config-version.cmake)
    configure_file(packaging/${file}.in package/${file} @ONLY)
    install(FILES "${PROJECT_BINARY_DIR}/package/${file}" DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/hfcache")
endforeach()

foreach(folder LIBDIR INCLUDEDIR)
    set(PC_${folder} "\${prefix}")
    cmake_path(APPEND PC_${folder} "${CMAKE_INSTALL_${folder}}")
    string(REPLACE " " "\\ " PC_${folder} "${PC_${folder}}")
endforeach()
# `cmake --install --prefix` may still change the prefix, so that is filled in last.
set(PC_PREFIX "@PC_PREFIX@")
configure_file(packaging/hfcache.pc.in package/hfcache.pc.in @ONLY)
install(CODE "
    get_filename_component(PC_PREFIX \"\${CMAKE_INSTALL_PREFIX}\" ABSOLUTE)
    string(REPLACE [[ ]] [[\\ ]] PC_PREFIX \"\${PC_PREFIX}\")
    configure_file([[${PROJECT_BINARY_DIR}/package/hfcache.pc.in]] [[${PROJECT_BINARY_DIR}/package/hfcache.pc]] @ONLY)")
install(FILES "${PROJECT_BINARY_DIR}/package/hfcache.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
