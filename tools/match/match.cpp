#include <fmt/core.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <iostream>

#include "tools/cli/subcommands.hpp"
#include "tools/match/game_record.hpp"
#include "tools/match/report.hpp"
#include "tools/match/saved_command.hpp"
#include "tools/match/tournament.hpp"

namespace merel::match {
namespace {

constexpr std::string_view match_usage = R"(Usage: merel match -engine SETTINGS -engine SETTINGS... -each LIMIT [flags]
       merel match -report FILE...
       merel match -openings SETTINGS -openingsout file=FILE
Referees games between engines, with the flags of fastchess and cutechess-cli. For example:

  merel match -engine cmd=./new -engine cmd=./old -each tc=2+0.02 -rounds 500 \
              -openings generate=sharp -concurrency 4 -pgnout file=games.pgn

Limits and habits, for -engine or -each:
  tc=[MOVES/][MIN:]SEC[+INC]  a clock
  st=SEC, nodes=N, depth=N    a limit for each turn
  timemargin=MS               how late a turn may be (0 with tc, 100 with st)
  restart=on                  a new process for every game
  seedoption=NAME             give this option another number for every game

Flags:
)";

std::atomic<const client::Interruption*> signal_target{nullptr};

// While it lives, Ctrl-C and its kin end the match in good order.
class SignalCatcher {
public:
    explicit SignalCatcher(const client::Interruption& interruption) {
        signal_target = &interruption;
        const auto handler = [](int) {
            const int saved_errno = errno;
            if (const client::Interruption* const target = signal_target) target->request();
            errno = saved_errno;
        };
        std::signal(SIGINT, handler);
        std::signal(SIGTERM, handler);
        // As nohup asks.
        if (std::signal(SIGHUP, handler) == SIG_IGN) std::signal(SIGHUP, SIG_IGN);
    }
    ~SignalCatcher() { signal_target = nullptr; }
    SignalCatcher(const SignalCatcher&) = delete;
    SignalCatcher& operator=(const SignalCatcher&) = delete;
};

struct Call {
    std::vector<Flag> flags;  // those of a loaded command first, so that new ones override them
    std::string save_as;
};

Call read_call(const std::vector<Flag>& given) {
    Call call;
    std::string loaded;
    for (const Flag& flag : given) {
        if (flag.name != "config") call.flags.push_back(flag);
        for (const Setting& setting : flag.name == "config" ? flag.settings() : std::vector<Setting>{}) {
            if (setting.key != "file" && setting.key != "outname") setting.refuse_key("file and outname");
            (setting.key == "file" ? loaded : call.save_as) = setting.text();
        }
    }
    if (!loaded.empty()) {
        const std::vector<Flag> saved = read_flags(load_command(loaded), match_flags());
        call.flags.insert(call.flags.begin(), saved.begin(), saved.end());
        if (!has_flag(call.flags, "resume")) call.flags.push_back({"resume"});
        if (call.save_as.empty()) call.save_as = loaded;
    }
    return call;
}

// Returns how to resume the match.
std::string save_call(const Call& call, const Config& config, Console& console) {
    if (config.pgn.file.empty()) return "Only a match with -pgnout can be resumed.";
    constexpr const char* by_flag = "To resume the tournament, run the same command with -resume";
    // Shards share a folder, and would overwrite each other's file.
    if (call.save_as.empty() && config.shard.count > 1) return by_flag;
    const std::string path = call.save_as.empty() ? "config.json" : call.save_as;
    Arguments arguments;
    for (const Flag& flag : call.flags) {
        arguments.push_back("-" + flag.name);
        arguments.insert(arguments.end(), flag.words.begin(), flag.words.end());
    }
    try {
        save_command(path, arguments);
    } catch (const std::exception& error) {
        console.warn(fmt::format("the command was not saved: {}", error.what()));
        return by_flag;
    }
    return "To resume the tournament, run: merel match -config file=" + path;
}

bool play_match(const Call& call, const Config& config, Console& console) {
    const TimePoint start = TimePoint::clock::now();
    const client::Interruption interruption;
    const SignalCatcher catcher{interruption};
    std::string how_to_resume;
    if (!play_tournament(config, console, interruption, [&] { how_to_resume = save_call(call, config, console); })) {
        console.progress(fmt::format("Tournament was interrupted. {}\n", how_to_resume));
        return false;
    }
    console.result(fmt::format("Finished match\nTotal Time: {} (hours:minutes:seconds)\n",
                               duration_text(TimePoint::clock::now() - start)));
    return true;
}

int run_call(const Arguments& arguments) {
    const std::vector<Flag> given = read_flags(arguments, match_flags());
    if (has_flag(given, "help")) {
        std::cout << match_usage << describe_flags(match_flags());
        return exit_done;
    }
    const Call call = read_call(given);
    const Config config = read_config(call.flags);
    Console console{std::cout, std::cerr};
    for (const std::string& warning : config.warnings) console.warn(warning);
    const bool is_done = !config.report_files.empty()      ? report_on_files(config, console)
                         : !config.openings_output.empty() ? write_openings(config, console)
                                                           : play_match(call, config, console);
    return is_done ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::match

int merel::run_match(const Arguments& arguments) { return match::run_call(arguments); }
