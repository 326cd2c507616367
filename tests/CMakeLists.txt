merel_library(merel_test_support SOURCES support/fixtures.cpp LINKS merel_protocol GTest::gtest)
target_compile_definitions(merel_test_support PRIVATE MEREL_TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

# The test programs that ThreadSanitizer runs.
add_custom_target(threaded_tests)

# merel_test(<name> [THREADED] [RUNS_MEREL] [TSAN_FILTER <pattern>] SOURCES <file>... [LINKS <target>...])
# TSAN_FILTER: the only tests of a THREADED program that ThreadSanitizer runs, as for --gtest_filter.
# RUNS_MEREL: the tests start the program, which they find with merel_program().
function(merel_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "THREADED;RUNS_MEREL" "TSAN_FILTER" "SOURCES;LINKS")
    merel_executable(${name} SOURCES ${arg_SOURCES} LINKS merel_test_support GTest::gmock GTest::gtest_main ${arg_LINKS})
    # Optimising tests costs more time than it saves.
    target_compile_options(${name} PRIVATE -O0)
    if(MINGW AND CMAKE_CROSSCOMPILING)
        target_link_options(${name} PRIVATE -fuse-ld=lld -B/usr/lib/llvm-14/bin) # GNU ld takes a minute over unoptimised code
    endif()
    if(arg_TSAN_FILTER AND MEREL_SANITIZE MATCHES "thread")
        set(filter --gtest_filter=${arg_TSAN_FILTER})
    endif()
    add_test(NAME ${name} COMMAND ${name} --gtest_brief=1 ${filter})
    # An empty data folder keeps a developer's own solved tables out of the tests.
    set(no_data ${CMAKE_CURRENT_BINARY_DIR}/no-data)
    set_tests_properties(${name} PROPERTIES TIMEOUT 900 ENVIRONMENT "XDG_DATA_HOME=${no_data};XDG_DATA_DIRS=${no_data}")
    if(arg_RUNS_MEREL)
        add_dependencies(${name} merel)
    endif()
    if(arg_THREADED)
        add_dependencies(threaded_tests ${name})
        set_tests_properties(${name} PROPERTIES LABELS threaded)
    endif()
endfunction()
target_compile_definitions(merel_test_support PRIVATE MEREL_PROGRAM="$<TARGET_FILE:merel>")

add_subdirectory(bindings/c)
add_subdirectory(engine)
add_subdirectory(protocol/record)
add_subdirectory(protocol/session)
if(WIN32)
    # The other programs' tests drive Merel through a POSIX shell, signals and pseudo-terminals.
    add_subdirectory(ports/windows)
    return()
endif()
add_subdirectory(tools/cli)
add_subdirectory(tools/play)
add_subdirectory(tools/analyse)
add_subdirectory(tools/match)
add_subdirectory(tools/tables)
add_subdirectory(tools/train)
