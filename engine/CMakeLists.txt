# The engine is two targets, so that a unity build compiles its halves side by side.
add_library(merel_core OBJECT
    eval/features.cpp
    eval/network.cpp
    eval/network_avx2.cpp
    eval/network_avx512.cpp
    eval/network_neon.cpp
    eval/network_simd128.cpp
    eval/orientation.cpp
    platform/atomic_file.cpp
    platform/common.cpp
    platform/${merel_system}/cores.cpp
    platform/${merel_system}/environment.cpp
    platform/${merel_system}/file.cpp
    platform/${merel_system}/folders.cpp
    platform/${merel_system}/memory.cpp
    platform/${merel_system}/paths.cpp
    platform/thread.cpp
    platform/worker.cpp
    pocket/guesser.cpp
    pocket/pocket_file.cpp
    pocket/search.cpp
    pocket/source.cpp
    rules/game.cpp
    rules/legality.cpp
    rules/movegen.cpp
    rules/symmetry.cpp
    tables/distances.cpp
    tables/folder_listing.cpp
    tables/format.cpp
    tables/geometry.cpp
    tables/index.cpp
    tables/open_files.cpp
    tables/page_cache.cpp
    tables/problem_log.cpp
    tables/resolver.cpp
    tables/solver/barred_mills.cpp
    tables/solver/kept_tables.cpp
    tables/solver/long_results.cpp
    tables/solver/mill_rows.cpp
    tables/solver/mill_table.cpp
    tables/solver/mill_values.cpp
    tables/solver/odd_entries.cpp
    tables/solver/output_folder.cpp
    tables/solver/packing.cpp
    tables/solver/plan.cpp
    tables/solver/ring_plans.cpp
    tables/solver/schedule.cpp
    tables/solver/solver.cpp
    tables/solver/stage_runner.cpp
    tables/solver/sweep.cpp
    tables/solver/work_table.cpp
    tables/store.cpp
    tables/table_file.cpp
    tables/verify.cpp)
merel_configure(merel_core)
if(WIN32)
    target_sources(merel_core PRIVATE platform/windows/win32.cpp)
endif()
set(core_links Threads::Threads Boost::headers merel::zstd merel::xxhash)
target_link_libraries(merel_core PRIVATE ${core_links})

merel_library(merel_engine
    SOURCES
        $<TARGET_OBJECTS:merel_core>
        book/book.cpp
        book/book_search.cpp
        embedded.cpp
        eval/evaluator.cpp
        levels/levels.cpp
        levels/skills.cpp
        perfect/line.cpp
        perfect/opponent.cpp
        perfect/perfect.cpp
        perfect/repetition.cpp
        perfect/solved_root.cpp
        perfect/traps.cpp
        platform/${merel_system}/standard_streams.cpp
        search/alphabeta.cpp
        search/deepening.cpp
        search/thread_pool.cpp
        search/time_budget.cpp
        search/transposition.cpp
        searcher.cpp
        tables/built_in.cpp
        tables/census.cpp
        tables/longest_win.cpp
        tables/sources.cpp
        tables/store_pool.cpp
        tables/tablebase.cpp
        tables/tablebase_cache.cpp
    LINKS ${core_links})
if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 12.3)
    set(do_in _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_) # of std::codecvt<wchar_t, char>
    target_sources(merel_engine PRIVATE platform/windows/utf8_paths.cpp)
    set_source_files_properties(platform/windows/utf8_paths.cpp PROPERTIES COMPILE_DEFINITIONS MEREL_WRAPPED="${do_in}")
    target_link_options(merel_engine INTERFACE LINKER:--wrap=${do_in})
endif()
# What writes the networks, the book and the pocket tables. Only the programs have it.
merel_library(merel_learning
    SOURCES
        corrections/writer.cpp
        learning/model.cpp
        pocket/writer/assembly.cpp
        pocket/writer/encoder.cpp
        pocket/writer/plies_trainer.cpp
        pocket/writer/table_loader.cpp
        pocket/writer/writer.cpp
    LINKS merel_engine)
set_target_properties(merel_learning PROPERTIES EXCLUDE_FROM_ALL ON)
target_compile_options(merel_learning PRIVATE -fno-math-errno -fno-trapping-math -Wno-psabi)
# Unoptimised, the engine is too slow for its own tests, and for a project that has set no build type.
# With sanitizers, -O2 takes longer to compile than it saves.
set(least_optimisation -O2)
if(MEREL_SANITIZE)
    set(least_optimisation -O1)
endif()
foreach(target merel_core merel_engine merel_learning)
    target_compile_options(${target} PRIVATE $<$<OR:$<CONFIG:Debug>,$<CONFIG:>>:${least_optimisation}>)
    target_compile_options(${target} PRIVATE ${MEREL_ENGINE_FLAGS})
    # A fused multiply-add rounds once, not twice, so a processor that has one would choose other turns.
    target_compile_options(${target} PRIVATE -ffp-contract=off)
endforeach()

include(embedded.cmake)
# Packing a node's small fields into vectors makes loads wait for the stores before them.
set_source_files_properties(search/alphabeta.cpp PROPERTIES COMPILE_OPTIONS -fno-tree-slp-vectorize)
# With a search for each edition in one unit, GCC would use up its allowance for inlining, at a cost of 3% in speed.
set_property(SOURCE search/alphabeta.cpp APPEND PROPERTY
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:--param=inline-unit-growth=200>)

add_subdirectory(analysis)
