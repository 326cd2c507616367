#pragma once

#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "protocol/session/command.hpp"
#include "protocol/session/config.hpp"
#include "protocol/session/game_state.hpp"
#include "protocol/session/task.hpp"

namespace merel {

// One line of input.
struct Request {
    Verb verb = Verb::nothing;
    bool too_long = false;  // then `line` is only its start
    std::string line;
};

// The options, the game and the searcher of one session, and what each command does to them.
class Interpreter {
public:
    // Throws std::invalid_argument if a preset is refused.
    Interpreter(SessionConfig config, std::function<void(const std::string&)> write);

    // Writes the reply, or returns the work that will. While that runs, only `isready` and unknown commands may come.
    std::optional<Task> execute(const Request& request);
    // At the end of the session, which may leave this slow part of its clearing up to another thread.
    void release_memory();

private:
    // A command's reply, as whole lines.
    using Reply = Result<std::string>;

    Reply answer(const Request& request);
    void say(std::string text);

    Reply greet(std::string_view greeting);
    void adopt(const Dialect& dialect);
    Reply set_option(Words words);
    [[nodiscard]] std::optional<Error> apply(const Settings& wanted);
    std::string forget_tables();
    [[nodiscard]] std::optional<Error> check_game() const;
    Reply set_position(Words words);
    Reply move(Words words);
    Reply undo();
    Task probe();
    void start_new_game();
    void clear_hash();

    Result<Task> go(const Request& request);
    Result<Searcher*> searcher(std::int64_t hash_mb);
    const std::shared_ptr<const Tablebase>& tables();
    [[nodiscard]] Game refereed_game() const;

    SessionConfig config_;
    std::function<void(const std::string&)> write_;
    const Dialect* dialect_ = &uci_dialect;
    bool greeted_ = false;
    std::vector<Option> options_;
    Settings defaults_;
    Settings settings_;
    std::set<std::string_view> chosen_;  // the names of options that were set, which no dialect changes

    GameState state_;
    bool position_refused_ = false;

    // Both are made when first needed, so start-up is quick and an idle session costs next to nothing.
    std::unique_ptr<Searcher> searcher_;
    std::shared_ptr<const Tablebase> tables_;
    bool hash_used_ = false;
};

}  // namespace merel
