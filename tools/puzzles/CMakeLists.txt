merel_library(merel_puzzles
    SOURCES
        command.cpp
        from_games.cpp
        from_tables.cpp
        puzzle.cpp
        puzzle_file.cpp
    LINKS merel_analyse)
