#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/record/reader.hpp"

namespace merel {

inline constexpr std::size_t longest_title = 5;         // in lines
inline constexpr std::size_t longest_page_head = 2000;  // the lines of a web page above its game

// A line that is no entry and no part of one. It waits to become the next entry's title, or else is reported.
struct Prose {
    enum class Kind : std::uint8_t {
        stray,    // a bad entry
        closing,  // a remark if the input ends after it, and otherwise a bad entry
        remark,   // a notice
    };

    std::size_t line = 0;
    std::string text;
    Kind kind = Kind::stray;
};

// What the readers have found and the caller has not yet taken. Whatever a reader does not use, it reports here.
class EntryQueue {
public:
    void push(std::optional<Entry> entry);
    void refuse(std::size_t line, std::string message) { push(Entry{line, Error{std::move(message)}}); }
    [[nodiscard]] std::optional<Entry> pop();
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool seen_entry() const { return seen_entry_; }
    [[nodiscard]] bool last_was_game() const { return last_was_game_; }

    void notify(std::optional<Notice> notice);
    [[nodiscard]] std::vector<Notice>& notices() { return notices_; }

    // In a list with an entry on each line, prose on the next line stands where an entry should, and is refused at
    // once.
    void expect_entry_after(std::size_t line) { expected_line_ = line + 1; }
    [[nodiscard]] bool expects_entry_at(std::size_t line) const { return line == expected_line_; }

    void add_prose(std::size_t line, std::string_view text, Prose::Kind kind);
    [[nodiscard]] const std::vector<Prose>& prose() const { return prose_; }
    // The waiting prose turns out to introduce a table or a block of Markdown, so it is no fault.
    void excuse_prose();
    // The first line of the waiting prose, or line 0. Prose of more than `most_lines` is no title, and is reported.
    [[nodiscard]] Prose take_title(std::size_t most_lines);
    void report_prose(bool at_end = false);

private:
    std::deque<Entry> entries_;
    std::vector<Notice> notices_;
    std::vector<Prose> prose_;
    std::size_t expected_line_ = 0;
    bool seen_entry_ = false;
    bool last_was_game_ = false;
};

}  // namespace merel
