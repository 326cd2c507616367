cmake_minimum_required(VERSION 3.22)
project(merel_example LANGUAGES CXX)

set(MEREL_GIT_URL "" CACHE STRING "Fetch Merel from this repository instead of using an installed one")
set(MEREL_GIT_TAG main CACHE STRING "The branch, tag or commit to fetch")

if(MEREL_GIT_URL)
    include(FetchContent)
    FetchContent_Declare(merel GIT_REPOSITORY ${MEREL_GIT_URL} GIT_TAG ${MEREL_GIT_TAG})
    FetchContent_MakeAvailable(merel)
else()
    find_package(merel 1.0 REQUIRED)
endif()

add_executable(best_turn best_turn.cpp)
target_link_libraries(best_turn PRIVATE merel::engine merel::protocol)
