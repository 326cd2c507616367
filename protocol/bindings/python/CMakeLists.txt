# scikit-build-core runs this; see pyproject.toml.
cmake_minimum_required(VERSION 3.26)
project(merel_python LANGUAGES CXX)

set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

# The wheel needs no library to be installed: fmt and xxHash come from their headers, and zstd from its archive
# where the system has one.
if(NOT MEREL_DEPENDENCIES)
    add_compile_definitions(FMT_HEADER_ONLY XXH_INLINE_ALL)
    find_library(MEREL_zstd_LIBRARY NAMES libzstd.a zstd_static zstd REQUIRED)
endif()
# An sdist has its own copy of the sources.
find_path(merel_folder engine/searcher.hpp PATHS ${PROJECT_SOURCE_DIR}/sources ${PROJECT_SOURCE_DIR}/../../..
    NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
add_subdirectory(${merel_folder} merel EXCLUDE_FROM_ALL)
# So that the linker drops the solver, and with it the part of Debian's zstd archive that no shared library may hold.
target_compile_options(merel_core PRIVATE -ffunction-sections -fdata-sections)

find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module ${SKBUILD_SABI_COMPONENT})
find_package(nanobind CONFIG REQUIRED)
set(sources arrays.cpp board.cpp engine.cpp gil.cpp module.cpp records.cpp rules.cpp tablebase.cpp)
list(TRANSFORM sources PREPEND ${merel_folder}/protocol/bindings/python/native/)
nanobind_add_module(_core STABLE_ABI NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
merel_configure(_core)
target_link_libraries(_core PRIVATE merel::engine merel::protocol)
target_link_options(_core PRIVATE $<$<PLATFORM_ID:Linux>:LINKER:--as-needed,--gc-sections,--exclude-libs,ALL>)

install(TARGETS _core LIBRARY DESTINATION merel)
install(FILES ${merel_SOURCE_DIR}/LICENSE ${merel_SOURCE_DIR}/docs/notices.md
    DESTINATION ${SKBUILD_METADATA_DIR}/licenses)
