merel_library(merel_cli
    SOURCES cli/command_line.cpp cli/common_flags.cpp cli/console.cpp cli/files.cpp cli/flags.cpp cli/inputs.cpp
        cli/manual.cpp cli/output.cpp cli/run_log.cpp
        platform/${merel_system}/signals.cpp platform/${merel_system}/start.cpp
    LINKS merel_protocol Boost::program_options)

add_subdirectory(play)
add_subdirectory(analyse)
add_subdirectory(puzzles)
add_subdirectory(accuracy)
add_subdirectory(match)
add_subdirectory(tables)
add_subdirectory(probe)
add_subdirectory(train)

merel_executable(merel
    SOURCES bench.cpp main.cpp perft.cpp serve.cpp
    LINKS merel_accuracy merel_analyse merel_cli merel_match merel_play merel_probe merel_puzzles
        merel_table_tools merel_transport)
set_target_properties(merel PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${merel_BINARY_DIR})
