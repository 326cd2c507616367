# The libraries come from the system or, for a target that has no packages of them, from the folder MEREL_DEPENDENCIES:
# include/ with boost/, fmt/, nlohmann/ and xxhash.h, and zstd/ with its source. tools/setup/sources.sh fills one.
set(MEREL_DEPENDENCIES "" CACHE PATH "Headers and sources of the libraries, for a cross build")
find_package(Threads REQUIRED)
if(NOT MEREL_DEPENDENCIES)
    find_package(Boost 1.74 REQUIRED)
    find_package(fmt REQUIRED)
    find_package(nlohmann_json 3.9 REQUIRED)
    return()
endif()

foreach(name Boost::headers fmt::fmt nlohmann_json::nlohmann_json xxhash)
    add_library(${name} INTERFACE IMPORTED)
    target_include_directories(${name} INTERFACE ${MEREL_DEPENDENCIES}/include)
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
target_compile_definitions(xxhash INTERFACE XXH_INLINE_ALL)

enable_language(C)
set(zstd_folder ${MEREL_DEPENDENCIES}/zstd/lib)
file(GLOB zstd_sources
    ${zstd_folder}/common/*.c ${zstd_folder}/compress/*.c ${zstd_folder}/decompress/*.c ${zstd_folder}/dictBuilder/*.c)
add_library(zstd STATIC ${zstd_sources})
target_include_directories(zstd SYSTEM INTERFACE ${zstd_folder})
target_compile_definitions(zstd PRIVATE ZSTD_DISABLE_ASM)
set_target_properties(zstd PROPERTIES UNITY_BUILD OFF)
