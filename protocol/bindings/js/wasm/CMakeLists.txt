# The module has no threads, and solves no tables. Its networks, book and built-in tables are loaded later.
foreach(target merel_core merel_engine merel_analysis merel_protocol merel_zstd)
    get_target_property(sources ${target} SOURCES)
    list(REMOVE_ITEM sources embedded.cpp tables/census.cpp tables/longest_win.cpp)
    list(FILTER sources EXCLUDE REGEX
        "^(tables/solver/|tables/verify|platform/posix/standard_streams|parallel|session/session|session/sampler)|/zstd/lib/(compress|dictBuilder)/")
    set_target_properties(${target} PROPERTIES SOURCES "${sources}")
endforeach()

# conda-forge's Emscripten comes with this C library ready. It is as optimised as the usual one, which takes minutes to
# compile, and keeps its assertions.
link_libraries(-nolibc -lbulkmemory -lnoexit -lc-debug -ldlmalloc)

add_library(merel_wasm OBJECT board.cpp data.cpp interpreter.cpp pocket.cpp probe.cpp sequencer.cpp tables.cpp)
merel_configure(merel_wasm)
target_link_libraries(merel_wasm PUBLIC merel_protocol)
# The page has a budget of bytes.
foreach(target merel_core merel_engine merel_analysis merel_protocol merel_wasm merel_zstd)
    target_compile_options(${target} PRIVATE -O2)
endforeach()
# Pages are small, and zstd's other decoders are for large blocks.
target_compile_definitions(merel_zstd PRIVATE HUF_FORCE_DECOMPRESS_X1 ZSTD_FORCE_DECOMPRESS_SEQUENCES_SHORT)
# The search needs up to 1 MB of stack. With the stack first in memory, an overflow traps and spoils no constants.
# -O3 would shorten the names of imports, in another way for each of the two programs below.
target_link_options(merel_wasm INTERFACE
    -O2 --no-entry -sSTACK_SIZE=2MB -Wl,--stack-first -sALLOW_MEMORY_GROWTH -sMODULARIZE -sDYNAMIC_EXECUTION=0
    --js-library=${CMAKE_CURRENT_SOURCE_DIR}/imports.js
    -sWASM_BIGINT -sEXPORTED_FUNCTIONS=_free,_malloc -sEXPORTED_RUNTIME_METHODS=HEAP32,HEAPU8,UTF8ToString,stringToNewUTF8)

# One module with two run-times: Node's reads the disk.
foreach(host web node)
    add_executable(merel_${host})
    target_link_libraries(merel_${host} PRIVATE merel_wasm)
    target_link_options(merel_${host} PRIVATE -sENVIRONMENT=${host})
endforeach()
target_link_options(merel_node PRIVATE -sNODERAWFS)

set(embedded ${merel_SOURCE_DIR}/engine/embedded.cpp)
merel_executable(kernel_test SOURCES ${merel_SOURCE_DIR}/tests/bindings/js/kernel_test.cpp ${embedded} LINKS merel_engine)
get_source_file_property(definitions ${embedded} TARGET_DIRECTORY merel_engine COMPILE_DEFINITIONS)
target_compile_definitions(kernel_test PRIVATE ${definitions})
target_link_options(kernel_test PRIVATE -O1 -sALLOW_MEMORY_GROWTH -sWASM_BIGINT)
