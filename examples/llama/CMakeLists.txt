cmake_minimum_required(VERSION 3.21)
project(llama_load CXX)

find_package(hfcache REQUIRED)
find_package(llama REQUIRED)

add_executable(llama-load load.cpp)
target_link_libraries(llama-load PRIVATE hfcache::hfcache llama)
