# The headers that other projects see: those that docs/library.md describes, those of release 1.0, and what they need.
set(merel_user_headers
    engine/eval/evaluator.hpp
    engine/rules/game.hpp
    engine/rules/symmetry.hpp
    engine/searcher.hpp
    engine/tables/tablebase.hpp
    protocol/client/client.hpp
    protocol/notation/foreign_position.hpp
    protocol/notation/notation.hpp
    protocol/record/pgn_writer.hpp
    protocol/record/reader.hpp
    protocol/session/session.hpp
    protocol/session/table_folder.hpp
    protocol/transport/stdio.hpp
    protocol/transport/tcp.hpp)

set(compat_folder ${merel_BINARY_DIR}/compat) # merel_configure() shows it to projects that fetch Merel
set(list_file ${CMAKE_CURRENT_LIST_DIR}/headers-1.0.txt)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${list_file})
file(READ ${list_file} text)
string(REPLACE ";" "<semicolon>" text "${text}") # which would split a CMake list
string(REGEX MATCHALL "\n[a-z][^\n]*(\n    [^\n]*)*" entries "${text}")
set(wanted ${merel_user_headers})
set(written)
foreach(entry IN LISTS entries)
    string(REGEX MATCH "^\n([^ \n]+)( -> ([^\n]+))?(.*)$" entry "${entry}")
    set(path ${CMAKE_MATCH_1})
    set(new_path ${CMAKE_MATCH_3})
    string(REPLACE "\n    " "\n" additions "${CMAKE_MATCH_4}")
    string(REPLACE "<semicolon>" ";" additions "${additions}")
    list(APPEND wanted ${path})
    if(new_path)
        set(header "#pragma once\n\n// The place of this header in Merel 1.0.\n#include \"${new_path}\"\n")
    elseif(additions)
        file(READ ${merel_SOURCE_DIR}/${path} header)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${merel_SOURCE_DIR}/${path})
    else()
        continue()
    endif()
    if(additions)
        string(APPEND header "\n// For programs written against Merel 1.0.${additions}\n")
    endif()
    file(CONFIGURE OUTPUT ${compat_folder}/${path} CONTENT "@header@" @ONLY)
    list(APPEND written ${path})
endforeach()

# Installs these headers, and all that they include.
function(merel_install_headers destination)
    set(done)
    while(wanted)
        list(POP_FRONT wanted path)
        if(path IN_LIST done)
            continue()
        endif()
        list(APPEND done ${path})
        set(file ${merel_SOURCE_DIR}/${path})
        if(path IN_LIST written)
            set(file ${compat_folder}/${path})
        endif()
        cmake_path(GET path PARENT_PATH folder)
        install(FILES ${file} DESTINATION ${destination}/${folder} COMPONENT libraries)
        file(STRINGS ${file} includes REGEX "^#include \"")
        list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND wanted ${includes})
    endwhile()
endfunction()
