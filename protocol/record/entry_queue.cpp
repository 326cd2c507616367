#include "protocol/record/entry_queue.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/record/lexer.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"

namespace merel {
namespace {

std::string first_letters(std::string_view text, int count) {
    return fmt::format("{:.{}}", join_words(split_words(printable(text))), count);
}

}  // namespace

std::string quote_prose(std::string_view text) { return "'" + first_letters(text, 60) + "'"; }

void EntryQueue::push(Entry entry) {
    seen_entry = true;
    if (entry.record || entry.is_position || entry.before_fault) last_was_position = entry.is_position;
    ready.push_back(std::move(entry));
}

void EntryQueue::notify(std::size_t line, std::string message) {
    // Notices wait for the next entry, which may never come.
    if (notices.size() >= longest_page_head) return refuse(line, std::move(message));
    notices.push_back({line, std::move(message)});
}

void EntryQueue::notify_remark(std::size_t line, std::string_view text) {
    notify(line, quote_prose(text) + " is taken as a remark");
}

void EntryQueue::add_prose(std::size_t line, std::string_view text) {
    std::string words = first_letters(text, 200);
    if (lex_record_line(words).turns > 0 && prose.with_turns.size() < longest_title)
        prose.with_turns.push_back({line, words});
    if (prose.lines++ > 0) return;
    prose.line = line;
    prose.text = std::move(words);
}

Prose EntryQueue::take_title() {
    for (const auto& [line, text] : prose.with_turns) {
        if (line != prose.line) notify_remark(line, text);
    }
    return std::exchange(prose, {});
}

void EntryQueue::report_prose(bool is_remark) {
    if (prose.lines == 0) return;
    if (is_remark) {
        notify_remark(prose.line, prose.text);
        take_title();
        return;
    }
    const std::string more = prose.lines == 1 ? "" : fmt::format(", nor are the {} lines after it", prose.lines - 1);
    refuse(prose.line, fmt::format("{} is neither a position nor a game{}; write turns as in 1. d6 f4, head a table's "
                                   "column 'position' or 'moves', and start a remark with #",
                                   quote_prose(prose.text), more));
    prose = {};
}

}  // namespace merel
