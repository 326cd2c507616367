merel_test(rules_tests
    SOURCES
        platform/file_test.cpp
        platform/thread_test.cpp
        rules/game_test.cpp
        rules/house_rules_test.cpp
        rules/movegen_test.cpp
        rules/variant_test.cpp)
if(NOT WIN32)
    target_sources(rules_tests PRIVATE platform/machine_test.cpp)
endif()

merel_test(search_tests THREADED TSAN_FILTER -Variant*
    SOURCES
        book/book_test.cpp
        levels/levels_test.cpp
        search/job_test.cpp
        search/node_test.cpp
        search/time_budget_test.cpp
        searcher_test.cpp
        search/transposition_test.cpp
        variant_search_test.cpp)

merel_test(tables_tests THREADED TSAN_FILTER *Threads*
    SOURCES
        perfect/perfect_test.cpp
        pocket/pocket_test.cpp
        tables/distances_test.cpp
        tables/format_test.cpp
        tables/house_rules_test.cpp
        tables/probe_test.cpp
        tables/small_tables.cpp
        tables/solver_test.cpp
        tables/stand_in_test.cpp
        tables/variant_tables_test.cpp)
if(NOT WIN32)
    target_sources(tables_tests PRIVATE tables/host_test.cpp)
endif()

merel_test(eval_tests SOURCES eval/emulated_avx512.cpp eval/evaluator_test.cpp)
# Its macros must not reach other files.
set_source_files_properties(eval/emulated_avx512.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Wno-psabi)
