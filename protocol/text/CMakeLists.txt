target_sources(merel_protocol PRIVATE
    platform/${merel_system}/encoding.cpp
    unicode.cpp
    words.cpp)
if(NOT WIN32)
    find_package(Iconv REQUIRED)
    set_target_properties(Iconv::Iconv PROPERTIES IMPORTED_GLOBAL ON)
    target_link_libraries(merel_protocol PRIVATE Iconv::Iconv)
endif()
