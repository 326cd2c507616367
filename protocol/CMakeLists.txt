merel_library(merel_protocol
    SOURCES
        foreign_position.cpp
        notation.cpp
        table_folder.cpp
        text.cpp
    LINKS merel_engine fmt::fmt Boost::headers)
add_library(merel::protocol ALIAS merel_protocol)
