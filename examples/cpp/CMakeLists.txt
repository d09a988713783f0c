cmake_minimum_required(VERSION 3.21)
project(hfcache_examples CXX)

find_package(hfcache REQUIRED)

foreach(example manager models readme)
    add_executable(${example} ${example}.cpp)
    target_link_libraries(${example} PRIVATE hfcache::hfcache)
endforeach()
