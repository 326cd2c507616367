foreach(asset entry.html page.css page.html page.js)
    file(READ formats/${asset} ${asset})
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS formats/${asset})
endforeach()
configure_file(formats/page_assets.hpp.in generated/tools/analyse/page_assets.hpp @ONLY)

merel_library(merel_analyse
    SOURCES batch.cpp command.cpp resumable_output.cpp formats/annotated_pgn.cpp formats/graph.cpp formats/page.cpp
        formats/page_steps.cpp formats/picture.cpp formats/table.cpp
    LINKS merel_cli)
target_include_directories(merel_analyse PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
