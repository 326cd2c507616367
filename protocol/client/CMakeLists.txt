merel_library(merel_client
    SOURCES client.cpp connection.cpp platform/${merel_system}/process.cpp platform/common.cpp spelling.cpp
    LINKS merel_protocol)
