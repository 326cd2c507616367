target_sources(merel_protocol PRIVATE
    advice.cpp
    board_svg.cpp
    cause.cpp
    coach.cpp
    probe.cpp
    puzzle_record.cpp
    review.cpp
    rows.cpp
    wording.cpp)
