# A project written against Merel 1.0, which every later release must build and run. `tools/check compat` does that.
cmake_minimum_required(VERSION 3.22)
project(merel_compat LANGUAGES CXX)

if(MEREL_SOURCE)
    # As FetchContent does it. Only the headers are tried, since the libraries are the same.
    add_subdirectory(${MEREL_SOURCE} merel EXCLUDE_FROM_ALL)
    add_library(names OBJECT names.cpp)
    target_compile_features(names PRIVATE cxx_std_20)
    target_include_directories(names PRIVATE $<TARGET_PROPERTY:merel::protocol,INTERFACE_INCLUDE_DIRECTORIES>)
    return()
endif()

find_package(merel 1.0 REQUIRED)
add_executable(program program.cpp names.cpp)
target_link_libraries(program PRIVATE merel::client merel::engine merel::protocol merel::transport)
