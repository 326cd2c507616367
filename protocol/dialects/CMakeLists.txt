target_sources(merel_protocol PRIVATE
    dialect.cpp
    gbgp.cpp
    options.cpp
    rule_options.cpp
    sanmill.cpp
    uci.cpp
    ugi.cpp)
