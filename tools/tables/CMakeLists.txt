merel_library(merel_table_tools SOURCES contents.cpp progress.cpp solve.cpp verify.cpp LINKS merel_cli merel_learning)
