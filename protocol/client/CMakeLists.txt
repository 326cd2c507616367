merel_library(merel_client
    SOURCES
        client.cpp
        client_search.cpp
        connection.cpp
        platform/${merel_system}/error_tail.cpp
        platform/${merel_system}/interruption.cpp
        platform/${merel_system}/process.cpp
        platform/error_tail.cpp
        platform/program.cpp
        spelling.cpp
    LINKS merel_protocol)
