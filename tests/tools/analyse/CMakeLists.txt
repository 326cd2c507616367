merel_test(analyse_tests THREADED RUNS_MEREL
    SOURCES
        command_test.cpp
        motifs_test.cpp
        page_test.cpp
        pipeline_test.cpp
        puzzles_test.cpp
        review_test.cpp
    LINKS merel_puzzles)
