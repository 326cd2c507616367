merel_library(merel_protocol
    SOURCES
        dialects/dialect.cpp
        dialects/gbgp.cpp
        dialects/options.cpp
        dialects/sanmill.cpp
        dialects/uci.cpp
        dialects/ugi.cpp
        notation/diagram.cpp
        notation/foreign_position.cpp
        notation/notation.cpp
        notation/rule_table.cpp
        notation/sanmill_rules.cpp
        notation/state.cpp
        record/entry_queue.cpp
        record/game_builder.cpp
        record/game_splitter.cpp
        record/lexer.cpp
        record/line_kind.cpp
        record/line_queue.cpp
        record/line_source.cpp
        record/list_reader.cpp
        record/pgn_reader.cpp
        record/pgn_writer.cpp
        record/plain_reader.cpp
        record/position_line.cpp
        record/reader.cpp
        record/record.cpp
        record/rows/cell.cpp
        record/rows/json_reader.cpp
        record/rows/json_rows.cpp
        record/rows/json_tree.cpp
        record/rows/row_reader.cpp
        record/rows/score_sheet.cpp
        record/rows/spread_game.cpp
        record/rows/table_reader.cpp
        record/rows/table_row.cpp
        record/rows/table_shape.cpp
        record/sanmill_settings.cpp
        record/tags.cpp
        session/command.cpp
        session/game_state.cpp
        session/interpreter.cpp
        session/line_reader.cpp
        session/perft.cpp
        session/replies.cpp
        session/scheduler.cpp
        session/session.cpp
        session/table_folder.cpp
        session/task.cpp
        session/version.cpp
        text/platform/${merel_system}/encoding.cpp
        text/unicode.cpp
        text/words.cpp
    LINKS merel_engine fmt::fmt Boost::headers)
target_link_libraries(merel_protocol PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
if(NOT WIN32)
    find_package(Iconv REQUIRED)
    target_link_libraries(merel_protocol PRIVATE Iconv::Iconv)
endif()
target_compile_definitions(merel_protocol PRIVATE MEREL_VERSION="${merel_VERSION}")

merel_library(merel_transport
    SOURCES
        transport/stdio.cpp
        transport/tcp.cpp
        transport/tcp_connection.cpp
    LINKS merel_protocol)
if(WIN32)
    target_link_libraries(merel_transport PUBLIC ws2_32 mswsock)
endif()
add_subdirectory(client)
