# libmerel: the C interface, as a shared library that other languages can load.
add_library(merel_c SHARED game.cpp search.cpp session.cpp tables.cpp)
merel_configure(merel_c)
target_link_libraries(merel_c PRIVATE merel_protocol)
target_include_directories(merel_c INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
# Its users need no C++.
set_target_properties(merel_c PROPERTIES INTERFACE_COMPILE_FEATURES "" OUTPUT_NAME merel SOVERSION 2 EXPORT_NAME c)
add_library(merel::c ALIAS merel_c)
if(WIN32)
    # Windows looks for a DLL beside the program.
    set_target_properties(merel_c PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${merel_BINARY_DIR})
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" OR MINGW)
    target_link_options(merel_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

foreach(target merel_core merel_engine merel_analysis merel_protocol)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    # Otherwise that would cost the program its inlining.
    target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)
endforeach()
