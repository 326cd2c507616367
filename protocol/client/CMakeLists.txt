merel_library(merel_client
    SOURCES
        client.cpp
        client_ponder.cpp
        client_search.cpp
        connection.cpp
        descriptor.cpp
        error_tail.cpp
        fault.cpp
        process.cpp
        spelling.cpp
    LINKS merel_protocol)
