#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "protocol/record/tags.hpp"
#include "tools/play/coach.hpp"
#include "tools/play/opponent.hpp"
#include "tools/play/quiz.hpp"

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

// Takes what players type or click, for either front end, and has the computer reply.
class Controller {
public:
    Controller(PlaySession session, Opponent& opponent, FenFormat fen_format = FenFormat::as_read)
        : session_(std::move(session)), opponent_(opponent), coach_(opponent.table_folder()), fen_format_(fen_format) {}

    [[nodiscard]] const PlaySession& session() const { return session_; }
    [[nodiscard]] FenFormat fen_format() const { return fen_format_; }
    // The turn that was suggested for this position, if any.
    [[nodiscard]] Move hint() const { return hint_; }

    // A command, a turn or a part of one.
    [[nodiscard]] Response execute(std::string_view line);
    [[nodiscard]] Response choose(Point point);
    void drop_draft() { session_.drop_draft(); }
    void start_session(PlaySession session);
    void start_quiz(Quiz quiz);
    [[nodiscard]] const std::optional<Quiz>& quiz() const { return quiz_; }

    // Both need session().computer_to_move(). The first sets it thinking, and never waits.
    [[nodiscard]] bool computer_is_ready();
    void play_computer();

    // The command that this start of a name stands for; else empty.
    [[nodiscard]] std::string_view completion(std::string_view start) const;

private:
    struct TypedCommand;
    static const std::vector<TypedCommand>& commands();

    void catch_up();
    Response enter_turn(std::string_view line);
    Response settle(const std::optional<Error>& refusal);
    Response changed(std::string text = "");
    [[nodiscard]] std::optional<Error> check_persons_turn() const;

    Response undo(std::string_view);
    Response give_hint(std::string_view);
    Response resign(std::string_view);
    Response rematch(std::string_view);
    Response review(std::string_view);
    Response check_answer();
    Response show_solution(std::string_view);
    Response next_puzzle(std::string_view);
    Response set_level(std::string_view name);
    Response save(std::string_view name);
    Response load(std::string_view name);
    [[nodiscard]] Page help_page() const;

    PlaySession session_;
    Opponent& opponent_;
    Coach coach_;
    std::optional<Quiz> quiz_;  // while puzzles are posed
    FenFormat fen_format_;
    Move hint_;
    std::filesystem::path saved_as_;    // this game's file
    std::filesystem::path to_replace_;  // someone else's file, that the player has been warned about
};

}  // namespace merel::play
