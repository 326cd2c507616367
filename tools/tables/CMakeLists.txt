merel_library(merel_table_tools SOURCES contents.cpp progress.cpp row_writer.cpp solve.cpp verify.cpp LINKS merel_cli)
