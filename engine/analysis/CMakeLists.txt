merel_library(merel_analysis
    SOURCES analyser.cpp cause.cpp explanation.cpp explorer.cpp finding.cpp hint.cpp motifs.cpp oracle.cpp
        parallel.cpp prober.cpp puzzle.cpp replay.cpp
    LINKS merel_engine)
