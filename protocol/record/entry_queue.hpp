#pragma once

#include <cstddef>
#include <deque>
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
struct EntryQueue {
    std::deque<Entry> ready;
    std::vector<Notice> notices;
    Prose prose;
    bool seen_entry = false;
    bool last_was_position = false;

    void push(Entry entry);
    void refuse(std::size_t line, std::string message) { push({line, Error{std::move(message)}}); }
    void notify(std::size_t line, std::string message);
    void notify_remark(std::size_t line, std::string_view text);

    void add_prose(std::size_t line, std::string_view text);
    Prose take_title();
    // As a remark, or else as one bad entry.
    void report_prose(bool is_remark);
};

// The start of a line of people's words, in quotes. Unlike quote(), it leaves their letters readable.
[[nodiscard]] std::string quote_prose(std::string_view text);

}  // namespace merel
