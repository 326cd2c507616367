#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "protocol/record/entry_queue.hpp"
#include "protocol/record/lexer.hpp"
#include "protocol/record/position_line.hpp"
#include "protocol/record/stated_rules.hpp"

namespace merel {

inline constexpr std::string_view open_comment_fault = "the comment that opens here is never closed with }";

// Makes one entry of its tags, its set-up and the text of its turns, whatever kind of file they came from. It reports
// the first fault at once, and from then on only keeps track of where the game ends.
class GameBuilder {
public:
    // What has been seen so far, fault or none.
    struct Shape {
        std::size_t turns = 0;
        std::size_t depth = 0;      // of variations
        std::optional<int> number;  // the last move number
        bool tagged = false;
        bool has_setup = false;
        bool move_text = false;
        bool numeric = false;  // its points are PlayOK's numbers
        bool ended = false;    // by a result
        bool failed = false;
    };

    // The prose that waits in `entries` becomes its title.
    GameBuilder(EntryQueue& entries, StatedRules rules, std::size_t line);

    void add_tag(const Tag& tag, std::size_t line);
    // From a position string that stands in no tag.
    void set_up(std::string position);
    void imply_sanmill() { rules_.imply_sanmill(); }
    void add(const RecordToken& token, std::size_t line);
    // Of a cell or the rest of a line, where a comment cannot go on.
    void add(const RecordLine& text, std::size_t line);
    void fail(std::size_t line, std::string message);
    void finish();
    // The whole of an entry after its tags: that position, or a game from it if turns follow it.
    void finish(const PositionLine& position);

    [[nodiscard]] const Shape& shape() const { return shape_; }
    [[nodiscard]] std::size_t first_line() const { return first_line_; }
    [[nodiscard]] bool has_tag(std::string_view name) const { return !record_.tag(name).empty(); }
    // Whether this move number is the first of another game.
    [[nodiscard]] bool restarts_at(int number) const;
    // By the tags so far.
    [[nodiscard]] Rules rules() {
        rules_.settle();
        return rules_.rules();
    }
    // With the last turn played, so that no capture can follow it. Null after a fault.
    [[nodiscard]] const Game* game();

private:
    void start();
    void add_to_variation(const RecordToken& token);
    void add_to_main_line(const RecordToken& token, std::size_t line);
    void check_number(const RecordToken& token, std::size_t line);
    void add_turn(const RecordToken& token, std::size_t line);
    void add_capture(const RecordToken& token, std::size_t line);
    void play_pending();
    void drop_half_turn();
    void fail_at_turn(std::size_t line, std::string_view cause);
    Note& note();

    EntryQueue& entries_;
    StatedRules rules_;
    Record record_;
    Shape shape_;
    std::size_t first_line_;
    std::size_t setup_line_ = 0;
    Prose title_;
    std::string marker_;
    std::string pending_;          // the last turn in our notation, which waits for a capture
    std::string pending_written_;  // and in the record's
    std::size_t pending_line_ = 0;
    std::string variation_;
    std::size_t variation_line_ = 0;
    std::size_t bytes_ = 0;
    std::size_t turns_of_number_ = 0;  // since that number first stood
    std::optional<int> half_move_;     // a number that had only one turn
    bool has_whole_move_ = false;      // a number has had two
    bool has_capture_ = false;         // under this number, where it may have the reply's place
    bool started_ = false;
    bool is_position_ = false;
};

// Plays the turns before any variation. False at the first that is illegal.
bool play_turns(Game& game, const RecordLine& line);

}  // namespace merel
