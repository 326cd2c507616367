merel_library(merel_table_tools SOURCES progress.cpp solve.cpp verify.cpp LINKS merel_cli)
