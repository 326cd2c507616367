# Each part uses only those before it.
find_package(ZLIB REQUIRED)

merel_library(merel_match_players
    SOURCES players/build.cpp players/player.cpp players/time_control.cpp
    LINKS merel_cli merel_client)
target_link_libraries(merel_match_players PRIVATE xxhash)

merel_library(merel_match_openings SOURCES openings/openings.cpp LINKS merel_cli merel_client)
merel_library(merel_match_statistics
    SOURCES statistics/rating.cpp statistics/scoreboard.cpp statistics/standings.cpp
    LINKS merel_protocol)

merel_library(merel_match_settings
    SOURCES settings/config_check.cpp settings/flags.cpp settings/identity.cpp settings/invocation.cpp settings/schedule.cpp
    LINKS merel_match_openings merel_match_players merel_match_statistics)
target_link_libraries(merel_match_settings PRIVATE nlohmann_json::nlohmann_json)

merel_library(merel_match_archive
    SOURCES archive/archive.cpp archive/files.cpp archive/half_game.cpp archive/stored_game.cpp
    LINKS merel_match_settings)
target_link_libraries(merel_match_archive PRIVATE ZLIB::ZLIB)
target_compile_definitions(merel_match_archive PRIVATE ZLIB_CONST)

merel_library(merel_match_report SOURCES report/audit.cpp report/pairing.cpp report/report.cpp LINKS merel_match_archive)

merel_library(merel_match_play
    SOURCES play/game_record.cpp play/line_matcher.cpp play/referee.cpp play/tournament.cpp
    LINKS merel_match_archive)
# With sanitizers, GCC 12 finds uninitialised values inside <regex> (GCC bug 105562).
set_source_files_properties(play/line_matcher.cpp PROPERTIES
    SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)

merel_library(merel_match SOURCES match.cpp LINKS merel_match_play merel_match_report)
