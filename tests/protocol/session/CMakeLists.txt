merel_test(session_tests THREADED RUNS_MEREL
    SOURCES
        ../notation/notation_test.cpp
        ../text/line_splitter_test.cpp
        bad_input_test.cpp
        coach_test.cpp
        commands_test.cpp
        conversation.cpp
        dialects_test.cpp
        ordering_test.cpp
        refused_rules_test.cpp
        sequencer_test.cpp
        state_test.cpp
        variants_test.cpp
    LINKS merel_transport)
if(NOT WIN32)
    target_sources(session_tests PRIVATE stdio_test.cpp tcp_test.cpp)
endif()
