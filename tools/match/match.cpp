#include "tools/match/match.hpp"

#include <fmt/format.h>

#include "engine/platform/atomic_file.hpp"
#include "protocol/notation/foreign_position.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "protocol/session/version.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/platform/signals.hpp"

namespace merel::match {
namespace {

constexpr const char* about_match =
    R"(Referees games between engines, with the flags of fastchess and cutechess-cli. For example:

  merel match -engine cmd=./new -engine cmd=./old -each tc=2+0.02 -rounds 500 \
              -openings generate=sharp -concurrency 4 -pgnout file=games.pgn

Limits and habits, for -engine or -each:
  tc=[MOVES/][MIN:]SEC[+INC]  a clock
  st=SEC, nodes=N, depth=N    a limit for each turn
  timemargin=MS               how late a turn may be (0 with tc, 100 with st)
  restart=on                  a new process for every game
  seedoption=NAME             give this option another number for every game
  build=LABEL                 call its build this, in place of a hash of its files
  ponder                      let it think in its opponent's time
  initstr=TEXT                send this first; \n ends a line
  whitepov                    its scores are for White, whoever is to move
  debug                       send it `debug on`)";

// False if there are fewer than were asked for. On an interruption an old file stays as it was.
bool write_openings(const Config& config, Console& console, const client::Interruption& interruption) {
    platform::AtomicFile file{config.openings_output, cannot_write(config.openings_output)};
    Openings openings{config.openings, config.reading, config.seed, console, interruption};
    std::int64_t written = 0;
    for (; written != openings.size(); ++written) {
        interruption.sleep({});
        Record opening{.game = openings.at(written)};
        // Only asking for one more shows that a generator has run out.
        if (written == openings.size()) break;
        openings.spell_setup(opening, config.fen_format);
        const Setup& last = opening.game.current();
        const std::string position =
            config.fen_format == FenFormat::sanmill ? to_sanmill_fen(last, {}, config.rules.variant) : to_text(last);
        file.write(config.openings_as_pgn ? to_pgn(opening) : position + "\n");
    }
    file.commit();
    console.note(fmt::format("Wrote {} openings to {}\n", written, config.openings_output));
    const bool has_all = written == config.openings.count.value_or(written);
    if (!has_all) console.warn("there are no more of that kind");
    return has_all;
}

int run_match(const Flags& given) {
    Console console;
    if (has_flag(given, "version") || find_value(given, "resultformat").value_or(Setting{}).value == "help") {
        console.result(has_flag(given, "version") ? fmt::format("Merel {}\n", version()) : describe_result_formats());
        return exit_done;
    }
    const Config config = load_config(given);
    if (has_flag(config.flags, "testEnv")) console.keep_warnings_on_one_line();
    for (const std::string& warning : config.warnings) console.warn(warning);
    // Ctrl-C and its kin end a match in good order. This is never destroyed, as a signal may come at any time.
    static const client::Interruption& interruption = *new client::Interruption;
    if (config.report_files.empty()) platform::catch_stop_signals([] { interruption.request(); });
    return run_job(config, console, interruption) ? exit_done : exit_failed;
}

}  // namespace

bool run_job(const Config& config, Console& console, const client::Interruption& interruption) {
    if (!config.report_files.empty()) return report_on_files(config, console);
    if (!config.openings_output.empty()) return write_openings(config, console, interruption);
    return play_tournament(config, console, interruption);
}

}  // namespace merel::match

merel::Subcommand merel::match_command() {
    Subcommand command = match::match_flags();
    command.name = "match";
    command.summary = "referee games between engines";
    command.usage =
        "merel match -engine SETTINGS -engine SETTINGS... -each LIMIT [flags]\n"
        "merel match -report FILE...\n"
        "merel match -openings SETTINGS -openingsout file=FILE";
    command.about = match::about_match;
    command.run = match::run_match;
    return command;
}
