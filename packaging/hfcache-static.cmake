# Describes hfcache::static to the linker in use. The source tree and the installed package share this file.

# The system's libraries come as flags, such as "-lm -framework Security".
function(_hfcache_link_static system_flags)
    string(REGEX MATCHALL "(-framework )?[^ ]+" libraries "${system_flags}")
    # CMake spells a bare name as each linker wants it: -lws2_32 or ws2_32.lib.
    list(TRANSFORM libraries REPLACE "^-l" "")
    if(MSVC)
        # Its linker drops unused code by itself, except in debug builds, where the option would cause a warning.
        set(drop_unused "")
    elseif(APPLE)
        set(drop_unused LINKER:-dead_strip)
    else()
        set(drop_unused LINKER:--gc-sections)
    endif()
    set_target_properties(hfcache::static PROPERTIES
        INTERFACE_LINK_LIBRARIES "${libraries}"
        INTERFACE_LINK_OPTIONS "${drop_unused}")
endfunction()
