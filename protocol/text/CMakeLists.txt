target_sources(merel_protocol PRIVATE
    unicode.cpp
    words.cpp)
