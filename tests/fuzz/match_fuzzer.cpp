// What the match runner reads from outside: its flags, an engine's info lines, the end of a PGN file, and files of
// exact positions.
#include <cstddef>
#include <cstdint>
#include <sstream>

#include "tools/accuracy/suite.hpp"
#include "tools/cli/command_line.hpp"
#include "tools/match/config.hpp"
#include "tools/match/half_game.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace merel;
    const std::string text{reinterpret_cast<const char*>(data), size};
    const auto words = split_words(text);

    for (const Dialect* dialect : all_dialects) {
        client::SearchInfo info;
        client::read_info(*dialect, words, Side::black, info);
        static_cast<void>(client::check_pv(info, Game{}));
    }

    static_cast<void>(client::read_option(words).takes(text));

    static_cast<void>(match::is_half_game_of(match::find_half_game(text), "a", "id"));
    static_cast<void>(match::separator_after(text));

    std::istringstream file{text};
    static_cast<void>(accuracy::read_suite(file, {}));

    try {
        const match::Config config = match::read_config(read_flags({words.begin(), words.end()}, match::match_flags()));
        const match::Schedule schedule = config.schedule();
        if (schedule.size() > 0) static_cast<void>(schedule.fixture(schedule.size()));
    } catch (const UsageError&) {
        // The only way in which a command line may fail.
    }
    return 0;
}
