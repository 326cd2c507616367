merel_library(merel_analysis
    SOURCES analyser.cpp explorer.cpp finding.cpp hint.cpp motifs.cpp parallel.cpp prober.cpp puzzle.cpp replay.cpp
    LINKS merel_engine)
