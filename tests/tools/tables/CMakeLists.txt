merel_test(table_tools_tests THREADED RUNS_MEREL TSAN_FILTER ProbeCommand.A*Each*
    SOURCES commands_test.cpp contents_test.cpp pocket_test.cpp probe_command_test.cpp variants_test.cpp
    LINKS merel_table_tools)
