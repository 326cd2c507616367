#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "protocol/record/lexer.hpp"
#include "protocol/record/reader.hpp"

namespace merel {

// Makes one game of its tokens. After a fault it only keeps track of where the game ends.
class GameBuilder {
public:
    // What has been seen so far, fault or none: the reader finds the game's end by it.
    struct Shape {
        std::size_t turns = 0;
        std::size_t depth = 0;  // of variations
        std::size_t last_turn_line = 0;
        bool tagged = false;
        bool move_text = false;
        bool numbered = false;
        bool numeric = false;   // its points are PlayOK's numbers
        bool lettered = false;  // its points are ours
        bool ended = false;     // by a result
    };

    GameBuilder(const Rules& rules, std::size_t line);

    void set_up(const Setup& setup);
    // `fen` is the set-up as it was written.
    void set_up(const Setup& setup, std::string fen);
    void set_title(std::string_view title, std::size_t line);
    void add(const RecordToken& token, std::size_t line);
    // Only the first fault counts.
    void fail(std::size_t line, std::string message);
    // Plays the last turn, which was waiting for a capture that might follow.
    void play_pending();
    // Where these turns would lead, if they are legal. It leaves the game as it is.
    [[nodiscard]] std::optional<Position> position_after(const RecordLine& turns) const;
    // Whether these turns can be played from the start of any game.
    [[nodiscard]] static bool can_open_game(const RecordLine& turns);
    // Sanmill can export a game between a mill and its capture. Drops such a last turn, if tags or a result show that
    // the record is an export and not a slip.
    [[nodiscard]] std::optional<Notice> drop_half_turn();

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] std::size_t first_line() const { return first_line_; }
    [[nodiscard]] const Game& game() const { return record_.game; }
    [[nodiscard]] bool has_setup() const { return has_setup_; }
    [[nodiscard]] bool failed() const { return failed_; }
    [[nodiscard]] bool has_tag(std::string_view name) const { return !record_.tag(name).empty(); }

    // If the record follows a rule that Merel does not.
    [[nodiscard]] std::optional<Notice> ignored_rule() const;
    // The fault, once.
    [[nodiscard]] std::optional<Entry> take_fault();
    // The game, or a fault that has not been taken.
    [[nodiscard]] std::optional<Entry> finish();

private:
    void track(const RecordToken& token, std::size_t line);
    void add_tag(const RecordToken& token, std::size_t line);
    void end_tags();
    void add_to_variation(const RecordToken& token);
    void add_to_main_line(const RecordToken& token, std::size_t line);
    void check_number(const RecordToken& token, std::size_t line);
    void count_turn(std::size_t line);
    void add_turn(const RecordToken& token, std::size_t line);
    void add_capture(const RecordToken& token, std::size_t line);
    void fail_at_turn(std::size_t line, std::string_view cause);
    Note& note();

    Record record_;
    Shape shape_;
    std::size_t first_line_;
    std::string title_;
    std::size_t title_line_ = 0;
    std::optional<Tag> refused_setup_;  // which a later Variant tag may yet make good
    std::size_t setup_line_ = 0;
    std::string pending_;          // the last turn in our notation
    std::string pending_written_;  // and in the record's
    std::size_t pending_line_ = 0;
    std::string variation_;
    std::size_t variation_line_ = 0;
    std::size_t bytes_ = 0;
    int last_number_ = 0;
    std::size_t turns_of_number_ = 0;  // turns and captures since that number first stood
    std::optional<int> half_move_;     // a number that had only one turn
    bool has_whole_move_ = false;      // a number has had two
    bool has_setup_ = false;
    bool failed_ = false;
    std::optional<Entry> fault_;
};

}  // namespace merel
