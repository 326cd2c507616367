target_sources(merel_protocol PRIVATE
    command.cpp
    game_state.cpp
    interpreter.cpp
    line_reader.cpp
    perft.cpp
    replies.cpp
    scheduler.cpp
    session.cpp
    table_folder.cpp
    task.cpp
    version.cpp)
