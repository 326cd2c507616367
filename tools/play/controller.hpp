#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "tools/play/opponent.hpp"
#include "tools/play/phrases.hpp"
#include "tools/play/quiz.hpp"
#include "tools/play/saved_game.hpp"

namespace merel::play {

// The answer to what a player did.
struct Response {
    enum class Kind : std::uint8_t {
        changed,   // the board is different
        told,      // only `text` or `page` is new
        refused,   // `text` says why
        new_game,  // the front end asks for its settings, or starts it
        quit,
    };

    Kind kind = Kind::changed;
    std::string text;
    Page page;
};

// What the command line says, apart from the game to begin with.
struct PlayOptions {
    std::uint64_t seed = 0;
    Milliseconds move_time{0};
    std::filesystem::path table_folder;
    ReadOptions reading{Rules{}};
    FenFormat fen_format = FenFormat::as_read;
};

// Takes what players type or click, for either front end, and has the computer reply.
class Controller {
public:
    Controller(PlaySession session, PlayOptions options) : options_(std::move(options)), session_(std::move(session)) {}

    [[nodiscard]] const PlaySession& session() const { return session_; }
    // The same, but while mistakes are retried, their game.
    [[nodiscard]] const PlaySession& game_session() const { return is_retrying() ? *quiz_->game() : session_; }
    [[nodiscard]] bool is_retrying() const { return quiz_ && quiz_->game() != nullptr; }
    // The turn that was suggested for this position, if any.
    [[nodiscard]] Move hint() const { return hint_; }

    // A command, a turn or a part of one.
    [[nodiscard]] Response execute(std::string_view line);
    [[nodiscard]] Response choose(Point point);
    void drop_draft() { session_.drop_draft(); }
    void start_session(PlaySession session);
    // Its rules then hold for the files that name none.
    void start_new_game(const Players& players, const Rules& rules);
    void start_quiz(Quiz quiz) { start_session(quiz_.emplace(std::move(quiz)).pose()); }
    [[nodiscard]] const std::optional<Quiz>& quiz() const { return quiz_; }

    // Both need session().computer_to_move(). The first sets it thinking, and waits no longer than `patience`.
    [[nodiscard]] bool computer_is_ready(Milliseconds patience = {}) {
        return opponent_.turn(session_).wait_for(patience) == std::future_status::ready;
    }
    void play_computer() { session_.play(opponent_.turn(session_).get()); }

    // The command that this start of a name stands for; else empty.
    [[nodiscard]] std::string_view completion(std::string_view start) const;

private:
    struct TypedCommand;
    static const std::vector<TypedCommand>& commands();

    void catch_up();
    [[nodiscard]] Review review_game();
    Response enter_turn(std::string_view line);
    Response settle(const std::optional<Error>& refusal);
    Response changed(std::string text = "");
    [[nodiscard]] std::optional<Error> check_persons_turn() const;

    Response undo(std::string_view);
    Response give_hint(std::string_view);
    Response resign(std::string_view);
    Response rematch(std::string_view);
    Response review(std::string_view);
    Response retry(std::string_view);
    Response end_retry(std::string_view);
    Response check_answer();
    Response show_solution(std::string_view);
    Response next_puzzle(std::string_view);
    Response set_level(std::string_view name);
    Response save(std::string_view name);
    Response load(std::string_view name);
    Response help(std::string_view);

    PlayOptions options_;
    tables::TablebaseCache tables_{options_.table_folder};
    PlaySession session_;
    Opponent opponent_{options_.seed, options_.move_time, tables_};  // after the game that it reads
    std::optional<Quiz> quiz_;                                       // while puzzles are posed
    Game reviewed_;  // kept with its findings, as a retry mostly follows a review
    std::vector<Finding> findings_;
    Move hint_;
    OwnFile file_;
};

}  // namespace merel::play
