merel_library(merel_puzzles SOURCES command.cpp from_games.cpp LINKS merel_cli merel_explain)
