#include "protocol/record/line_queue.hpp"

#include "protocol/text/unicode.hpp"

namespace merel {

bool InputLine::is_fence() const {
    if (!plain.starts_with("```") && !plain.starts_with("~~~")) return false;
    return plain.find_first_of("`~0123456789", plain.find_first_not_of(plain.front())) == std::string::npos;
}

bool InputLine::is_gap() const {
    return !fault && (plain.find_first_not_of(" \t,;\"") == std::string::npos || is_fence());
}

const InputLine* LineQueue::peek(std::size_t index) {
    while (lines_.size() <= index) {
        auto text = source_.next();
        if (!text) return nullptr;
        InputLine& line = lines_.emplace_back();
        line.place = {source_.number(), after_gap_};
        if (*text) {
            line.text = std::move(**text);
            line.plain = plain_punctuation(line.text);
            line.plain.erase(0, line.plain.find_first_not_of(" \t"));
        } else {
            line.fault = text->error();
        }
        after_gap_ = line.is_gap();
    }
    return &lines_[index];
}

void LineQueue::drop(std::size_t count) {
    for (; count > 0; --count) lines_.pop_front();
}

}  // namespace merel
