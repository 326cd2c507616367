file(READ formats/page.html page_frame)
file(READ formats/entry.html entry_frame)
file(READ formats/ending.html ending_frame)
file(READ formats/page.css page_style)
file(READ formats/page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    formats/ending.html formats/entry.html formats/page.html formats/page.css formats/page.js)
configure_file(formats/page_assets.hpp.in generated/tools/analyse/page_assets.hpp @ONLY)

merel_library(merel_analyse
    SOURCES
        batch.cpp
        command.cpp
        formats/annotated_pgn.cpp
        formats/formats.cpp
        formats/graph.cpp
        formats/page.cpp
        formats/page_steps.cpp
        formats/picture.cpp
        formats/table.cpp
        resumable_output.cpp
        review_writer.cpp
        shard.cpp
    LINKS merel_cli merel_explain)
target_include_directories(merel_analyse PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
