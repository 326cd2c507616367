merel_test(rules_tests
    SOURCES
        rules/game_test.cpp
        search/levels_test.cpp)
