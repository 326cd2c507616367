#include "protocol/text/words.hpp"

#include <fmt/format.h>

#include <fmt/ranges.h>
#include <algorithm>
#include <charconv>

namespace merel {
namespace {

constexpr std::string_view word_gaps = " \t\r\n";

char lower_letter(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

}  // namespace

std::vector<std::string_view> split_words(std::string_view text) {
    std::vector<std::string_view> words;
    for (auto start = text.find_first_not_of(word_gaps); start != std::string_view::npos;) {
        const auto end = std::min(text.find_first_of(word_gaps, start), text.size());
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(word_gaps, end);
    }
    return words;
}

std::string join_words(Words words) { return fmt::format("{}", fmt::join(words, " ")); }

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(word_gaps), text.size()));
    return text.substr(0, text.find_last_not_of(word_gaps) + 1);
}

std::string_view first_word(std::string_view text) {
    text = trimmed(text);
    return text.substr(0, text.find_first_of(word_gaps));
}

std::string_view text_of(Words words) {
    if (words.empty()) return {};
    return {words.front().data(), words.back().data() + words.back().size()};
}

bool take_word(Words& words, std::string_view word) {
    if (words.empty() || to_lower(words.front()) != word) return false;
    words = words.subspan(1);
    return true;
}

std::string to_lower(std::string_view text) {
    std::string lower{text};
    for (char& letter : lower) letter = lower_letter(letter);
    return lower;
}

bool equals_ignoring_case(std::string_view left, std::string_view right) {
    return std::ranges::equal(left, right, {}, lower_letter, lower_letter);
}

std::string quote(std::string_view text) {
    constexpr std::size_t longest = 40;
    std::string shown = "'";
    for (const char letter : text.substr(0, longest)) {
        const auto byte = static_cast<unsigned char>(letter);
        shown += byte >= 0x20 && byte < 0x7F ? std::string(1, letter) : fmt::format("\\x{:02x}", byte);
    }
    return shown + (text.size() > longest ? "...'" : "'");
}

std::string counted(std::size_t count, std::string_view one, std::string_view many) {
    if (count == 1) return fmt::format("1 {}", one);
    return many.empty() ? fmt::format("{} {}s", count, one) : fmt::format("{} {}", count, many);
}

Result<std::int64_t> parse_integer(std::string_view word, std::string_view what, std::int64_t min, std::int64_t max) {
    const std::string_view digits = word.starts_with('+') && !word.starts_with("+-") ? word.substr(1) : word;
    std::int64_t value = 0;
    const auto [end, fault] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
    if (fault != std::errc{} || end != digits.data() + digits.size() || value < min || value > max) {
        return Error{fmt::format("{} must be a whole number from {} to {}, not {}", what, min, max, quote(word))};
    }
    return value;
}

Result<bool> parse_switch(std::string_view word, std::string_view what) {
    const std::string lower = to_lower(word);
    if (lower == "on" || lower == "true" || lower == "1") return true;
    if (lower == "off" || lower == "false" || lower == "0") return false;
    return Error{fmt::format("{} must be true or false (or on, off, 1, 0), not {}", what, quote(word))};
}

}  // namespace merel
