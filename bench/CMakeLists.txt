# Benchmarks are built with -DMEREL_BUILD_BENCHMARKS=ON.
find_package(benchmark REQUIRED)

merel_executable(ladder_bench SOURCES ladder.cpp LINKS merel_engine benchmark::benchmark_main)
merel_executable(tables_bench SOURCES tables.cpp LINKS merel_cli)
merel_executable(pocket_bench SOURCES pocket.cpp LINKS merel_cli)
merel_executable(pocket_size SOURCES pocket_size.cpp LINKS merel_cli merel_learning)

merel_executable(protocol_bench SOURCES protocol.cpp LINKS benchmark::benchmark_main)
target_compile_definitions(protocol_bench PRIVATE MEREL_PROGRAM="$<TARGET_FILE:merel>")
add_dependencies(protocol_bench merel)
merel_executable(analyse_bench SOURCES analyse.cpp LINKS merel_analyse benchmark::benchmark_main)

merel_executable(referee_bench SOURCES referee.cpp LINKS merel_match benchmark::benchmark_main)
merel_executable(peer_speed SOURCES peer_speed.cpp LINKS merel_players)
foreach(target referee_bench peer_speed)
    add_dependencies(${target} merel)
    target_compile_definitions(${target} PRIVATE MEREL_PROGRAM="$<TARGET_FILE:merel>")
endforeach()

merel_executable(engine_bench SOURCES engine.cpp LINKS merel_engine benchmark::benchmark_main)

if(MEREL_BUILD_C)
    merel_executable(interfaces_driver SOURCES interfaces/driver.cpp LINKS merel_c)
endif()
