# With MEREL_PRECOMPILE, clang parses the common headers once for all targets. The release build and the linter
# do without, so they still find a missing #include.
find_package(GTest REQUIRED)
file(CONFIGURE OUTPUT precompiled.cpp CONTENT "")
add_library(merel_precompiled OBJECT ${merel_BINARY_DIR}/precompiled.cpp)
merel_configure(merel_precompiled)
target_link_libraries(merel_precompiled PRIVATE fmt::fmt GTest::gmock nlohmann_json::nlohmann_json)
target_precompile_headers(merel_precompiled PRIVATE
    <algorithm> <chrono> <condition_variable> <deque> <filesystem> <fstream> <functional> <future> <optional> <random>
    <span> <thread> <variant> <fmt/format.h> <fmt/ranges.h> <gmock/gmock.h> <nlohmann/json.hpp>)
