# ThreadSanitizer has nothing to find in a browser.
merel_test(analyse_tests THREADED RUNS_MEREL TSAN_FILTER -ReportPage.*
    SOURCES coaching_test.cpp command_test.cpp page_test.cpp pipeline_test.cpp reasons_test.cpp resume_test.cpp
        review_test.cpp row_writer_test.cpp
    LINKS merel_analyse nlohmann_json::nlohmann_json)
