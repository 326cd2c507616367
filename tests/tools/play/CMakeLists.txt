find_library(VTERM_LIBRARY vterm REQUIRED)

merel_test(play_tests THREADED RUNS_MEREL
    SOURCES
        files_test.cpp
        plain_test.cpp
        pseudo_terminal.cpp
        screen_test.cpp
    LINKS merel_play ${VTERM_LIBRARY} util)
