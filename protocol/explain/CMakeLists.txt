merel_library(merel_explain
    SOURCES advice.cpp board_svg.cpp probe.cpp puzzle_record.cpp review.cpp rows.cpp wording.cpp
    LINKS merel_analysis merel_protocol)
