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
# Unoptimised, the engine is too slow for its own tests, and for a project that has set no build type.
target_compile_options(merel_engine PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:-O2>)
