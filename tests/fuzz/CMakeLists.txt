# libFuzzer targets, which need clang++.
add_custom_target(fuzzers)

# The tests share these libraries, so only the code that reads input reports its coverage. Tracing comparisons as well
# would slow the solver.
set(coverage -fsanitize-coverage=inline-8bit-counters,pc-table)
target_compile_options(merel_core PRIVATE ${coverage})
string(APPEND coverage ,trace-cmp)
foreach(name protocol accuracy match players)
    target_compile_options(merel_${name} PRIVATE ${coverage})
endforeach()

# merel_fuzzer(<name> [LINKS <target>...]) builds <name>.cpp.
function(merel_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS")
    merel_executable(${name} SOURCES ${name}.cpp LINKS merel_protocol ${arg_LINKS})
    target_compile_options(${name} PRIVATE ${coverage})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${name} PROPERTIES EXCLUDE_FROM_ALL ON RUNTIME_OUTPUT_DIRECTORY ${merel_BINARY_DIR})
    add_dependencies(fuzzers ${name})
endfunction()

merel_fuzzer(command_fuzzer)
merel_fuzzer(position_fuzzer)
merel_fuzzer(record_fuzzer)
merel_fuzzer(table_fuzzer)
merel_fuzzer(match_fuzzer LINKS merel_accuracy merel_match)
