#include "protocol/record/entry_queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/record/lexer.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"

namespace merel {

void EntryQueue::push(Entry entry) {
    seen_entry_ = true;
    if (entry.record || entry.is_position || entry.before_fault) last_was_position_ = entry.is_position;
    entries_.push_back(std::move(entry));
}

std::optional<Entry> EntryQueue::pop() {
    if (entries_.empty()) return std::nullopt;
    Entry entry = std::move(entries_.front());
    entries_.pop_front();
    return entry;
}

void EntryQueue::notify(std::size_t line, std::string message) {
    // Notices wait for the next entry, which may never come.
    if (notices_.size() >= longest_page_head) return refuse(line, std::move(message));
    notices_.push_back({line, std::move(message)});
}

void EntryQueue::notify_remark(std::size_t line, std::string_view text) {
    notify(line, quote(trimmed(text)) + " is taken as a remark");
}

void EntryQueue::add_prose(std::size_t line, std::string_view text) {
    constexpr std::size_t longest_prose = 200;  // in bytes
    std::string words = join_words(split_words(printable(text)));
    std::size_t size = std::min(words.size(), longest_prose);
    while (size < words.size() && (words[size] & 0xC0) == 0x80) ++size;  // keep a character whole
    words.resize(size);
    if (lex_record_line(words).turns > 0 && prose_.with_turns.size() < longest_title)
        prose_.with_turns.push_back({line, words});
    if (prose_.lines++ > 0) return;
    prose_.line = line;
    prose_.text = std::move(words);
}

Prose EntryQueue::take_title() {
    for (const auto& [line, text] : prose_.with_turns) {
        if (line != prose_.line) notify_remark(line, text);
    }
    return std::exchange(prose_, {});
}

void EntryQueue::report_prose(bool is_remark) {
    if (prose_.lines == 0) return;
    if (is_remark) {
        notify_remark(prose_.line, prose_.text);
        static_cast<void>(take_title());
        return;
    }
    const Prose prose = std::exchange(prose_, {});
    const std::string more = prose.lines == 1 ? "" : fmt::format(", nor are the {} lines after it", prose.lines - 1);
    refuse(prose.line, fmt::format("{} is neither a position nor a game{}; write turns as in 1. d6 f4, head a table's "
                                   "column 'position' or 'moves', and start a remark with #",
                                   quote(prose.text), more));
}

}  // namespace merel
