target_sources(merel_protocol PRIVATE
    dialect.cpp
    gbgp.cpp
    options.cpp
    sanmill.cpp
    uci.cpp
    ugi.cpp)
