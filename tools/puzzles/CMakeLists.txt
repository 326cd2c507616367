merel_library(merel_puzzles SOURCES command.cpp LINKS merel_cli)
