merel_library(merel_table_tools
    SOURCES
        machine.cpp
        progress_bar.cpp
        solve.cpp
        verify.cpp
    LINKS merel_cli)
