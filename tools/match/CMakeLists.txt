find_package(ZLIB REQUIRED)

# merel accuracy takes the same -engine flags.
merel_library(merel_players SOURCES player.cpp time_control.cpp LINKS merel_cli merel_client)

merel_library(merel_match
    SOURCES
        archive.cpp audit.cpp config.cpp files.cpp half_game.cpp identity.cpp match.cpp openings.cpp rating.cpp referee.cpp
        report.cpp saved_command.cpp schedule.cpp scoreboard.cpp standings.cpp stored_game.cpp tournament.cpp
    LINKS merel_players)
target_link_libraries(merel_match PRIVATE nlohmann_json::nlohmann_json merel::xxhash ZLIB::ZLIB)
target_compile_definitions(merel_match PRIVATE ZLIB_CONST)
# With sanitizers, GCC 12 finds uninitialised values inside <regex> (GCC bug 105562).
target_compile_options(merel_match PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
