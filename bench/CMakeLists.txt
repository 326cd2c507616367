# Benchmarks are built with -DMEREL_BUILD_BENCHMARKS=ON.
find_package(benchmark REQUIRED)

merel_executable(ladder_bench SOURCES ladder.cpp LINKS merel_engine benchmark::benchmark_main)
