merel_executable(mock_engine SOURCES mock_engine.cpp LINKS merel_protocol)

find_package(ZLIB REQUIRED)

merel_test(match_tests THREADED RUNS_MEREL TSAN_FILTER -Archives.*:Builds.*:MatchRules.*:MatchOpenings.*:Reports.*
    SOURCES
        accuracy_test.cpp archive_test.cpp build_test.cpp client_test.cpp config_test.cpp dialogue_test.cpp
        forfeit_test.cpp openings_test.cpp outputs_test.cpp program_test.cpp repeats_test.cpp report_test.cpp
        resume_test.cpp rules_test.cpp statistics_test.cpp support.cpp tournament_test.cpp
    LINKS merel_accuracy merel_match ZLIB::ZLIB)
add_dependencies(match_tests mock_engine)
target_compile_definitions(match_tests PRIVATE MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
