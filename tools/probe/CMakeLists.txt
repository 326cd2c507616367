merel_library(merel_probe SOURCES command.cpp LINKS merel_cli)
