#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/record/reader.hpp"

namespace merel {

inline constexpr std::size_t longest_title = 5;         // in lines
inline constexpr std::size_t longest_page_head = 2000;  // the lines of a web page above its game

// Lines in a row that are no entry and no part of one. They wait to become the next entry's title, or to be reported.
struct Prose {
    std::size_t line = 0;  // the first; 0 if there are none
    std::string text;      // of that line
    std::size_t lines = 0;
    std::vector<Notice> with_turns;  // the first few that name points
};

// What the readers have found and the caller has not yet taken. Whatever a reader does not use, it reports here.
class EntryQueue {
public:
    void push(Entry entry);
    void refuse(std::size_t line, std::string message) { push({line, Error{std::move(message)}}); }
    [[nodiscard]] std::optional<Entry> pop();
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] bool seen_entry() const { return seen_entry_; }
    [[nodiscard]] bool last_was_game() const { return seen_entry_ && !last_was_position_; }

    void notify(std::size_t line, std::string message);
    void notify_remark(std::size_t line, std::string_view text);
    [[nodiscard]] std::vector<Notice>& notices() { return notices_; }

    void add_prose(std::size_t line, std::string_view text);
    [[nodiscard]] const Prose& prose() const { return prose_; }
    [[nodiscard]] Prose take_title();
    // As a remark, or else as one bad entry.
    void report_prose(bool is_remark);

private:
    std::deque<Entry> entries_;
    std::vector<Notice> notices_;
    Prose prose_;
    bool seen_entry_ = false;
    bool last_was_position_ = false;
};

}  // namespace merel
