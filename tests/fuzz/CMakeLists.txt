# libFuzzer targets, built by the `fuzz` preset, which needs clang++.
add_custom_target(fuzzers)

# merel_fuzzer(<name> [LINKS <target>...]) builds <name>.cpp.
function(merel_fuzzer name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINKS")
    merel_executable(${name} SOURCES ${name}.cpp LINKS merel_protocol ${arg_LINKS})
    target_link_options(${name} PRIVATE -fsanitize=fuzzer)
    set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${merel_BINARY_DIR})
    add_dependencies(fuzzers ${name})
endfunction()

merel_fuzzer(command_fuzzer)
merel_fuzzer(position_fuzzer)
merel_fuzzer(record_fuzzer)
merel_fuzzer(table_fuzzer)
merel_fuzzer(match_fuzzer LINKS merel_accuracy merel_match_archive)
