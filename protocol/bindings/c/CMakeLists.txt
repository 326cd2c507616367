# libmerel: the C interface, as a shared library that other languages can load, and as one archive.
add_library(merel_c_objects OBJECT game.cpp search.cpp session.cpp tables.cpp)
merel_configure(merel_c_objects)
target_link_libraries(merel_c_objects PRIVATE merel_protocol)

set(parts merel_c_objects merel_core merel_engine merel_analysis merel_protocol)
foreach(target IN LISTS parts)
    # Otherwise position-independent code would cost the program its inlining.
    target_compile_options(${target} PRIVATE $<$<NOT:$<PLATFORM_ID:Darwin>>:-fno-semantic-interposition>)
endforeach()
if(MEREL_DEPENDENCIES)
    list(APPEND parts merel_zstd)
    set(needed_flags "")
else()
    set(needed fmt::fmt merel::zstd merel::xxhash)
    set(needed_flags "-lfmt -lzstd -lxxhash ")
endif()
set_target_properties(${parts} PROPERTIES POSITION_INDEPENDENT_CODE ON)

add_library(merel_c SHARED $<TARGET_OBJECTS:merel_c_objects>)
target_link_libraries(merel_c PRIVATE merel_protocol)
set_target_properties(merel_c PROPERTIES OUTPUT_NAME merel SOVERSION 2 EXPORT_NAME c)
if(WIN32)
    # Windows looks for a DLL beside the program.
    set_target_properties(merel_c PROPERTIES PREFIX "" RUNTIME_OUTPUT_DIRECTORY ${merel_BINARY_DIR})
endif()
if(CMAKE_SYSTEM_NAME MATCHES "^(Linux|Android)$" OR MINGW)
    target_link_options(merel_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
endif()

list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
add_library(merel_c_static STATIC ${parts})
# So that a project in C alone can link it.
set(run_time ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER run_time INCLUDE REGEX "^((std)?c[+][+].*|m)$")
target_link_libraries(merel_c_static PRIVATE ${needed} Threads::Threads ${run_time})
set_target_properties(merel_c_static PROPERTIES OUTPUT_NAME merel EXPORT_NAME c_static)

foreach(name c c_static)
    target_include_directories(merel_${name} INTERFACE $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}>)
    add_library(merel::${name} ALIAS merel_${name})
endforeach()

include(GNUInstallDirs)
list(TRANSFORM run_time PREPEND -l)
list(JOIN run_time " " run_time_flags)
file(RELATIVE_PATH way_to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(merel.pc.in ${merel_BINARY_DIR}/merel.pc @ONLY)
