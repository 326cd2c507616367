# Benchmarks are built with -DMEREL_BUILD_BENCHMARKS=ON.
find_package(benchmark REQUIRED)
