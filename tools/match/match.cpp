#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <iostream>

#include "protocol/session/version.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/match/call.hpp"
#include "tools/match/opening_writer.hpp"
#include "tools/match/report.hpp"
#include "tools/match/result_table.hpp"
#include "tools/match/time_text.hpp"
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
  ponder                      let it think in its opponent's time
  initstr=TEXT                send this first; \n ends a line
  whitepov                    its scores are for White, whoever is to move
  debug                       send it `debug on`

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

bool play_match(const Call& call, Console& console, const client::Interruption& interruption) {
    const TimePoint start = TimePoint::clock::now();
    std::string how_to_resume;
    const auto on_start = [&](const std::string& run) { how_to_resume = save_call(call, run, console); };
    if (!play_tournament(call.config, console, interruption, on_start)) {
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
    if (has_flag(given, "version")) {
        std::cout << "Merel " << version() << "\n";
        return exit_done;
    }
    if (std::any_of(given.begin(), given.end(),
                    [](const Flag& flag) { return flag.name == "resultformat" && flag.words[0] == "help"; })) {
        std::cout << describe_result_formats();
        return exit_done;
    }
    const Call call = read_call(given);
    const Config& config = call.config;
    Console console{std::cout, std::cerr};
    if (config.has_one_line_warnings) console.keep_warnings_on_one_line();
    for (const std::string& warning : config.warnings) console.warn(warning);
    if (!config.report_files.empty()) return report_on_files(config, console) ? exit_done : exit_failed;
    const client::Interruption interruption;
    const SignalCatcher catcher{interruption};
    const bool is_done = config.openings_output.empty() ? play_match(call, console, interruption)
                                                        : write_openings(config, console, interruption);
    return is_done ? exit_done : exit_failed;
}

}  // namespace
}  // namespace merel::match

int merel::run_match(const Arguments& arguments) { return match::run_call(arguments); }
