#pragma once

#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/tables/sources.hpp"
#include "engine/tables/tablebase_cache.hpp"
#include "protocol/session/command.hpp"
#include "protocol/session/config.hpp"
#include "protocol/session/game_state.hpp"
#include "protocol/session/task.hpp"

namespace merel {

struct CoachRequest;
struct GoCommand;

// The options, the game and the searcher of one session, and what each command does to them.
class Interpreter {
public:
    // Throws std::invalid_argument if a preset is refused.
    Interpreter(SessionConfig config, WriteLines write);

    // Writes the reply, or returns the work that will. Nothing else may be executed until that is done.
    std::optional<Task> execute(const Request& request);
    // The same with options for this request alone, each as `<Name> value <value>`. None may be a rule or hold memory.
    // `setoption` only checks them, so that of a group either each is set or none.
    std::optional<Task> execute(const Request& request, std::span<const std::string> options);
    // At the end of the session, which may leave this slow part of its clearing up to another thread.
    void release_memory();

    // At first, and once each time that it is set.
    [[nodiscard]] std::optional<std::string> take_new_table_path() {
        return std::exchange(is_table_path_new_, false) ? std::optional{settings_.table_path} : std::nullopt;
    }

private:
    // A command's reply, as whole lines.
    using Reply = Result<std::string>;
    using Response = std::variant<Reply, Task>;

    [[nodiscard]] std::optional<Error> check(const Request& request, Words words) const;
    Response respond(const Request& request);
    void say(const std::string& lines);

    Reply greet(std::string_view greeting);
    void adopt(const Dialect& dialect);
    Reply set_option(Words words, const std::optional<Error>& cut_short = {});
    void apply_rules(const Rules& before, std::string_view named = {});
    [[nodiscard]] std::optional<Error> resize_searcher(const Settings& before);
    std::string reopen_tables();

    Task read_record(std::string json);
    Response set_position(Words words);
    Reply move(Words words);
    Reply undo();
    [[nodiscard]] std::string query(Words words);
    void start_new_game();
    void clear_hash();

    Result<GoCommand> read_limits(std::string_view name, Words words);
    Response go(Words words);
    Response advise(const Command& command, Words words);
    CoachRequest coach_request(Game game);
    Result<Searcher*> searcher(std::int64_t hash_mb, std::int64_t threads);
    tables::TablebaseCache& tables();
    [[nodiscard]] std::optional<pocket::Source> given_pocket() const;
    // The state as the dialect's referee sees it. It lasts until the next call.
    [[nodiscard]] const GameState& refereed();

    SessionConfig config_;
    WriteLines write_;
    const Dialect* dialect_ = &uci_dialect;
    bool greeted_ = false;

    std::vector<Option> options_;
    Settings settings_;
    Settings default_settings_;  // what the handshake lists: as the presets and the dialect have left them

    GameState state_;
    std::optional<GameState> refereed_;
    bool position_refused_ = false;

    // Both are made when first needed, so start-up is quick and an idle session costs next to nothing.
    std::unique_ptr<Searcher> searcher_;
    std::optional<tables::TablebaseCache> tables_;
    TableSources sources_;
    bool is_table_path_new_ = true;
    bool hash_used_ = false;
};

}  // namespace merel
