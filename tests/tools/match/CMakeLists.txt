merel_executable(mock_engine SOURCES mock_engine.cpp LINKS merel_protocol)

find_package(ZLIB REQUIRED)

merel_test(match_tests THREADED RUNS_MEREL TSAN_FILTER -Archives.*:Builds.*:MatchRules.*:MatchOpenings.*:Reports.*
    SOURCES
        ../accuracy/accuracy_test.cpp
        archive/archive_test.cpp
        archive/build_test.cpp
        archive/outputs_test.cpp
        archive/report_test.cpp
        archive/resume_test.cpp
        openings/openings_test.cpp
        play/client_test.cpp
        play/dialogue_test.cpp
        play/forfeit_test.cpp
        play/rules_test.cpp
        play/tournament_test.cpp
        program_test.cpp
        settings/config_test.cpp
        statistics/repeats_test.cpp
        statistics/statistics_test.cpp
        support.cpp
    LINKS merel_accuracy merel_match ZLIB::ZLIB)
add_dependencies(match_tests mock_engine)
target_compile_definitions(match_tests PRIVATE MOCK_ENGINE="$<TARGET_FILE:mock_engine>")
