find_package(nlohmann_json REQUIRED)

merel_library(merel_match
    SOURCES
        adjudicator.cpp
        archive.cpp
        config.cpp
        config_check.cpp
        console.cpp
        cpus.cpp
        files.cpp
        flags.cpp
        game_record.cpp
        match.cpp
        match_flags.cpp
        opening_generator.cpp
        openings.cpp
        player.cpp
        referee.cpp
        report.cpp
        saved_command.cpp
        schedule.cpp
        scoreboard.cpp
        sprt.cpp
        standings.cpp
        statistics.cpp
        time_control.cpp
        tournament.cpp
    LINKS merel_cli merel_client)
target_link_libraries(merel_match PRIVATE nlohmann_json::nlohmann_json)
