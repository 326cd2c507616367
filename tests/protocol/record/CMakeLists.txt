merel_test(record_tests
    SOURCES
        ../foreign_position_test.cpp
        reader_test.cpp)
