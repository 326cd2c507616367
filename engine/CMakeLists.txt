merel_library(merel_engine
    SOURCES
        eval/evaluator.cpp
        rules/game.cpp
        rules/movegen.cpp
        rules/symmetry.cpp
        tables/tablebase.cpp
        search/alphabeta.cpp
        search/deepening.cpp
        search/levels.cpp
        search/searcher.cpp
        search/time_budget.cpp
        search/transposition.cpp
    LINKS Threads::Threads)
add_library(merel::engine ALIAS merel_engine)
# Unoptimised, the engine is too slow for its own tests.
target_compile_options(merel_engine PRIVATE $<$<CONFIG:Debug>:-O2>)
