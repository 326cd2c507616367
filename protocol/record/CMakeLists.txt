target_sources(merel_protocol PRIVATE
    columns.cpp
    entry_queue.cpp
    game_builder.cpp
    game_splitter.cpp
    json_reader.cpp
    lexer.cpp
    line_queue.cpp
    line_source.cpp
    pgn_writer.cpp
    position_line.cpp
    reader.cpp
    record.cpp
    row_reader.cpp
    stated_rules.cpp
    table_reader.cpp
    tags.cpp
    text_reader.cpp)
