merel_library(merel_client
    SOURCES
        client.cpp
        client_ponder.cpp
        client_search.cpp
        connection.cpp
        platform/error_tail.cpp
        platform/interruption.cpp
        platform/process.cpp
        spelling.cpp
    LINKS merel_protocol)
