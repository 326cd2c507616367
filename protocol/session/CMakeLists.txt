target_sources(merel_protocol PRIVATE
    coach_tasks.cpp
    command.cpp
    game_state.cpp
    go_command.cpp
    interpreter.cpp
    perft.cpp
    replies.cpp
    sampler.cpp
    scheduler.cpp
    sequencer.cpp
    session.cpp
    table_folder.cpp
    task.cpp
    version.cpp)
