merel_library(merel_probe
    SOURCES answer_queue.cpp answer_text.cpp command.cpp prober.cpp question.cpp sample.cpp
    LINKS merel_explain merel_table_tools)
