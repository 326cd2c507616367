#include "protocol/record/entry_queue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "protocol/record/line_kind.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"

namespace merel {

void EntryQueue::push(std::optional<Entry> entry) {
    if (!entry) return;
    seen_entry_ = true;
    last_was_game_ = entry->record && !entry->is_position;
    entries_.push_back(std::move(*entry));
}

std::optional<Entry> EntryQueue::pop() {
    if (entries_.empty()) return std::nullopt;
    Entry entry = std::move(entries_.front());
    entries_.pop_front();
    return entry;
}

void EntryQueue::notify(std::optional<Notice> notice) {
    if (!notice) return;
    // Notices wait for the next entry, which may never come.
    if (notices_.size() >= longest_page_head) return refuse(notice->line, std::move(notice->message));
    notices_.push_back(std::move(*notice));
}

void EntryQueue::add_prose(std::size_t line, std::string_view text, Prose::Kind kind) {
    constexpr std::size_t longest_prose = 200;  // in bytes
    const std::string words = join_words(split_words(printable(text)));
    std::size_t size = std::min(words.size(), longest_prose);
    while (size < words.size() && (words[size] & 0xC0) == 0x80) ++size;  // keep a character whole
    prose_.push_back({line, words.substr(0, size), kind});
    if (!expects_entry_at(line)) return;
    report_prose();
    expect_entry_after(line);
}

void EntryQueue::excuse_prose() {
    for (Prose& prose : prose_) prose.kind = Prose::Kind::remark;
}

Prose EntryQueue::take_title(std::size_t most_lines) {
    if (prose_.size() > most_lines) report_prose();
    if (prose_.empty()) return {};
    Prose title{prose_[0].line, prose_.size() > longest_title ? "" : prose_[0].text};
    // The entry names only the first line of its title.
    prose_.erase(prose_.begin());
    std::erase_if(prose_, [](const Prose& prose) { return count_tokens(lex_record_line(prose.text)).real_turns == 0; });
    excuse_prose();
    report_prose();
    return title;
}

void EntryQueue::report_prose(bool at_end) {
    for (const Prose& prose : std::exchange(prose_, {})) {
        if (prose.kind == Prose::Kind::remark || (prose.kind == Prose::Kind::closing && at_end)) {
            notify(Notice{prose.line, fmt::format("{} is taken as a remark", quote(prose.text))});
        } else {
            refuse(prose.line,
                   fmt::format("{} is neither a position nor a game; start a remark with #", quote(prose.text)));
        }
    }
}

}  // namespace merel
