#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "protocol/text/result.hpp"

// The flags of a command line, and how their values are read. Every refusal is a UsageError that names the flag.
namespace merel {

// A mistake in the command line, as against one in a file or a failure of the machine.
class UsageError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

template <typename T>
T value_or_usage_error(Result<T> result) {
    if (!result) throw UsageError{result.error().message};
    return std::move(*result);
}

// One value: the word after a flag, or a `key=value` among its words.
struct Setting {
    std::string flag;  // as it was typed, with its dashes
    std::string key;   // empty for the flag's own word
    std::string value;

    [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
    [[nodiscard]] int count(int min, int max = 1'000'000'000) const { return static_cast<int>(integer(min, max)); }
    [[nodiscard]] std::uint64_t seed() const;
    [[nodiscard]] double real(double min, double max) const;
    [[nodiscard]] bool is_on() const;
    // The value's place among the choices.
    [[nodiscard]] std::size_t choice(std::span<const std::string_view> choices) const;
    [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> choices) const {
        return choice(std::span{choices});
    }
    // The value, which must be one line and not empty.
    [[nodiscard]] const std::string& text() const;
    [[noreturn]] void refuse_value(std::string_view expected) const;
    // As in "--depth" or "-each tc".
    [[nodiscard]] std::string label() const { return key.empty() ? flag : flag + " " + key; }
};

// A key that a flag knows, and where its value goes: to a function, or into a variable.
struct KeyReader {
    using Read = std::function<void(const Setting&)>;

    KeyReader(std::string_view name, Read function) : key(name), read(std::move(function)) {}
    KeyReader(std::string_view name, std::string& text);
    KeyReader(std::string_view name, bool& on);
    KeyReader(std::string_view name, int& count);  // from 0

    std::string_view key;  // one that ends in ".NAME" stands for all with that start
    Read read;
};

struct Flag {
    std::string name;  // without dashes; empty for a word that follows no flag
    std::vector<std::string> words;
    std::string spelling = "-" + name;  // as it was typed
    bool is_default = false;            // it was not typed, and its word is from the table of flags

    // All its words, with spaces between them.
    [[nodiscard]] Setting value() const;
    // Its words as a list, split at commas too.
    [[nodiscard]] std::vector<Setting> items() const;
    // Reads its words as `key=value`. Each of `switches` may stand alone, for key=true.
    void read_keys(const std::vector<KeyReader>& keys, std::initializer_list<std::string_view> switches = {}) const;
};

// In the order given.
using Flags = std::vector<Flag>;

// Whether it was typed.
[[nodiscard]] bool has_flag(const Flags& flags, std::string_view name);
// The last value given, or else the default.
[[nodiscard]] std::optional<Setting> find_value(const Flags& flags, std::string_view name);
// The same for a flag that is required, or has a default.
[[nodiscard]] Setting value_of(const Flags& flags, std::string_view name);
[[nodiscard]] std::optional<std::int64_t> find_integer(const Flags& flags, std::string_view name, std::int64_t min,
                                                       std::int64_t max);
// Every word of a flag that may be repeated.
[[nodiscard]] std::vector<std::string> words_of(const Flags& flags, std::string_view name);
void refuse_together(const Flags& flags, std::string_view one, std::string_view another);

}  // namespace merel
