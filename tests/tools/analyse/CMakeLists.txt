# ThreadSanitizer has nothing to find in a browser.
merel_test(analyse_tests THREADED RUNS_MEREL TSAN_FILTER -ReportPage.StepsThroughAGameInABrowser
    SOURCES
        command_test.cpp
        motifs_test.cpp
        page_test.cpp
        pipeline_test.cpp
        puzzles_test.cpp
        review_test.cpp
    LINKS merel_puzzles)
