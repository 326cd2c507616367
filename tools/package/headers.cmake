# The headers that docs/library.md describes.
set(merel_user_headers
    engine/analysis/analyser.hpp
    engine/analysis/prober.hpp
    engine/analysis/puzzle.hpp
    engine/eval/evaluator.hpp
    engine/rules/game.hpp
    engine/rules/symmetry.hpp
    engine/searcher.hpp
    engine/tables/tablebase.hpp
    protocol/client/client.hpp
    protocol/explain/coach.hpp
    protocol/notation/foreign_position.hpp
    protocol/notation/notation.hpp
    protocol/record/pgn_writer.hpp
    protocol/record/reader.hpp
    protocol/session/session.hpp
    protocol/session/table_folder.hpp
    protocol/transport/stdio.hpp
    protocol/transport/tcp.hpp)

# Installs these headers, and all that they include.
function(merel_install_headers destination)
    set(wanted ${merel_user_headers})
    set(done)
    while(wanted)
        list(POP_FRONT wanted path)
        if(path IN_LIST done)
            continue()
        endif()
        list(APPEND done ${path})
        cmake_path(GET path PARENT_PATH folder)
        install(FILES ${merel_SOURCE_DIR}/${path} DESTINATION ${destination}/${folder} COMPONENT libraries)
        file(STRINGS ${merel_SOURCE_DIR}/${path} includes REGEX "^#include \"")
        list(TRANSFORM includes REPLACE "^#include \"([^\"]+)\".*" "\\1")
        list(APPEND wanted ${includes})
    endwhile()
endfunction()
