file(READ formats/page.html page_frame)
file(READ formats/entry.html entry_frame)
file(READ formats/page.css page_style)
file(READ formats/page.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS
    formats/entry.html formats/page.html formats/page.css formats/page.js)
configure_file(formats/page_assets.hpp.in generated/tools/analyse/page_assets.hpp @ONLY)

merel_library(merel_analyse
    SOURCES
        command.cpp
        formats/annotated_pgn.cpp
        formats/drawing.cpp
        formats/formats.cpp
        formats/graph.cpp
        formats/page.cpp
        formats/page_index.cpp
        formats/page_steps.cpp
        formats/picture.cpp
        formats/rows.cpp
        formats/table.cpp
        formats/wording.cpp
        inputs.cpp
        motifs.cpp
        pipeline.cpp
        position_analyser.cpp
        review.cpp
        review_writer.cpp
    LINKS merel_cli nlohmann_json::nlohmann_json Threads::Threads)
target_include_directories(merel_analyse PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/generated)
