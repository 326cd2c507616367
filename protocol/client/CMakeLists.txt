merel_library(merel_client
    SOURCES
        client.cpp
        client_search.cpp
        connection.cpp
        descriptor.cpp
        fault.cpp
        process.cpp
        spelling.cpp
    LINKS merel_protocol)
