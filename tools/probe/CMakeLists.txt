merel_library(merel_probe SOURCES command.cpp sample.cpp LINKS merel_cli)
