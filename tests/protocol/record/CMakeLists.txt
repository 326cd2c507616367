merel_test(record_tests
    SOURCES
        ../notation/foreign_position_test.cpp
        kinds_test.cpp
        nothing_lost_test.cpp
        reader_test.cpp
        rules_test.cpp)
