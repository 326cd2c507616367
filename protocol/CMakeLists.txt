merel_library(merel_protocol
    SOURCES
        dialects/dialect.cpp
        dialects/options.cpp
        notation/diagram.cpp
        notation/ending.cpp
        notation/foreign_position.cpp
        notation/notation.cpp
        notation/position_fields.cpp
        notation/row_writer.cpp
        notation/rule_table.cpp
        notation/sanmill_rules.cpp
        notation/state.cpp
    LINKS merel_analysis fmt::fmt Boost::headers)
target_link_libraries(merel_protocol PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_compile_definitions(merel_protocol PRIVATE MEREL_VERSION="${merel_VERSION}")
foreach(folder explain record session text)
    add_subdirectory(${folder})
endforeach()

merel_library(merel_transport
    SOURCES
        transport/stdio.cpp
        transport/tcp.cpp
        transport/tcp_connection.cpp
    LINKS merel_protocol)
if(WIN32)
    target_link_libraries(merel_transport PUBLIC ws2_32 mswsock)
endif()
add_subdirectory(client)
