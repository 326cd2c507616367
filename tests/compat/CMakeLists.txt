# A project written against Merel 1.0, which every later release must build and run. `tools/check compat` does that.
cmake_minimum_required(VERSION 3.22)
project(merel_compat LANGUAGES CXX)

find_package(merel 1.0 REQUIRED)
add_executable(program program.cpp names.cpp)
target_link_libraries(program PRIVATE merel::client merel::engine merel::protocol merel::transport)
