merel_test(table_tools_tests THREADED RUNS_MEREL TSAN_FILTER AnswerQueue.*
    SOURCES answer_queue_test.cpp commands_test.cpp contents_test.cpp probe_command_test.cpp variants_test.cpp
    LINKS merel_probe)
