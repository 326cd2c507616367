#pragma once

#include <map>
#include <string>
#include <vector>

#include "protocol/client/connection.hpp"
#include "protocol/client/spelling.hpp"

namespace merel::client {

struct EngineSpec {
    Program program;
    const Dialect* dialect = &uci_dialect;
    OptionValues options;           // sent last, so they override all that the client sets by itself
    OptionValues defaults;          // sent only to an engine that lists them
    std::string preamble;           // whole lines, sent before the greeting
    bool debugs = false;            // it is sent `debug on`
    bool ponders = false;           // see Client::ponder()
    bool scores_for_white = false;  // against the rule of UCI and UGI; the other dialects always do
};

// How long an engine may keep silent before it counts as hung.
struct Patience {
    Milliseconds startup{10'000};
    Milliseconds new_game{60'000};
    Milliseconds ping{60'000};  // for isready, and for a search with no limit on its time
};

struct Surroundings {
    Patience patience;
    const Interruption* interruption = nullptr;
    Tap tap;
};

struct Answer {
    Move move;  // legal
    SearchInfo info;
    Microseconds elapsed{0};
    Microseconds capture_time{0};  // the part of `elapsed` that went on a second search, which `info` does not cover
    Move expected_reply;           // as the engine named it, so perhaps illegal; none if it named none
};

// One running engine. Every call blocks, and throws Fault if the engine misbehaves, or Interrupted.
// It must not outlive the thread that made it.
class Client {
public:
    // Starts the engine, and sets its options and the rules.
    Client(EngineSpec spec, const Rules& rules, const Surroundings& surroundings = {});

    // `settings` are set first.
    void new_game(const OptionValues& settings = {});
    // The game must not be over, and `allowance` must hold a limit for the player to move.
    [[nodiscard]] Answer play(const Game& game, const Allowance& allowance);
    // Lets the engine think until the next play(), as if `reply` had been played in `game`. Does nothing unless the
    // spec asks for it, the engine has the option Ponder, and the game would go on after `reply`.
    void ponder(Game game, Move reply, const Allowance& allowance);
    // play() and new_game() do this by themselves.
    void stop_pondering();
    // Gives the engine a second to exit by itself. Without this call it is killed. Throws no Fault.
    void quit();

    [[nodiscard]] const std::string& id_name() const { return id_name_; }
    // What runs now on the engine's behalf, which a wrapper may have started.
    [[nodiscard]] std::vector<Program> running_programs() const { return connection_.process().running_programs(); }
    [[nodiscard]] bool lists(std::string_view option) const { return options_.contains(to_lower(option)); }
    // What was set, else the engine's default; empty if it has no such option.
    [[nodiscard]] std::string option_value(std::string_view name) const;
    // Options that the engine lacks, or has complained of.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

private:
    struct Reply {
        std::string move;  // as the engine wrote it
        Move expected_reply;
        SearchInfo info;
        Microseconds elapsed{0};
    };

    [[nodiscard]] bool is_sanmill() const { return spec_.dialect == &sanmill_dialect; }
    void greet();
    void configure(const Rules& rules);
    [[nodiscard]] std::string rule_commands(const Rules& rules);
    [[nodiscard]] std::string sanmill_rule_commands(const Rules& rules);
    [[nodiscard]] bool takes(std::string_view option, std::string_view value) const;
    [[nodiscard]] std::string option_command(const std::string& name, const std::string& value);
    // The same, but empty if the spec has its own value for the option.
    [[nodiscard]] std::string default_command(const std::string& name, const std::string& value);
    // Sends the lines and isready, and drops all output up to readyok. Returns the complaints in that output.
    std::vector<std::string> synchronise(std::string lines, Milliseconds patience);

    [[nodiscard]] Reply search(const Game& game, Move pending, const Allowance& allowance);
    [[nodiscard]] bool can_ponder() const;
    [[nodiscard]] bool await_best_move(TimePoint deadline, Side mover, Reply& reply);
    [[nodiscard]] std::string sanmill_effort(const Allowance& allowance);
    [[nodiscard]] Answer play_in_halves(const Game& game, Allowance allowance);

    EngineSpec spec_;
    Patience patience_;
    Connection connection_;
    std::string id_name_;
    std::map<std::string, ListedOption> options_;  // by name in lower case
    std::vector<std::string> warnings_;
    std::string effort_;  // what sanmill_effort() last set
    std::optional<Game> pondered_;
};

}  // namespace merel::client
