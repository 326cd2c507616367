find_package(nlohmann_json REQUIRED)
find_package(ZLIB REQUIRED)

merel_library(merel_match
    SOURCES
        adjudicator.cpp
        archive.cpp
        archive_end.cpp
        archive_runs.cpp
        call.cpp
        config.cpp
        config_check.cpp
        console.cpp
        cpus.cpp
        engine_watch.cpp
        file_check.cpp
        files.cpp
        flags.cpp
        game_record.cpp
        identity.cpp
        last_positions.cpp
        line_matcher.cpp
        log_file.cpp
        match.cpp
        match_flags.cpp
        opening_generator.cpp
        opening_writer.cpp
        openings.cpp
        output_flags.cpp
        pairing.cpp
        player.cpp
        player_order.cpp
        referee.cpp
        report.cpp
        result_table.cpp
        saved_command.cpp
        schedule.cpp
        scoreboard.cpp
        sprt.cpp
        standings.cpp
        statistics.cpp
        time_control.cpp
        time_text.cpp
        tournament.cpp
    LINKS merel_cli merel_client)
target_link_libraries(merel_match PRIVATE nlohmann_json::nlohmann_json ZLIB::ZLIB)
# With sanitizers, GCC 12 finds uninitialised values inside <regex> (GCC bug 105562).
set_source_files_properties(line_matcher.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
