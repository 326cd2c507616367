#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/rules.hpp"

// Command lines in the manner of cutechess-cli and fastchess: `-flag word key=value ...`. Errors throw UsageError.
namespace merel::match {

// How many words follow a flag.
enum class Arity : std::uint8_t { none, one, any };

struct FlagSpec {
    std::string_view name;
    Arity arity = Arity::none;
    std::string_view words;  // for the help
    std::string_view help;
};

// One `key=value`, or the one word of a flag.
struct Setting {
    std::string flag;
    std::string key;  // empty for a flag's own word
    std::string value;

    [[nodiscard]] std::int64_t integer(std::int64_t min, std::int64_t max) const;
    [[nodiscard]] int count(int min, int max = 1'000'000'000) const { return static_cast<int>(integer(min, max)); }
    [[nodiscard]] std::uint64_t seed() const;
    [[nodiscard]] double real(double min, double max) const;
    [[nodiscard]] bool is_on() const;
    // The value's place among the choices.
    [[nodiscard]] std::size_t choice(std::initializer_list<std::string_view> choices) const;
    // The value, which must be one line and not empty.
    [[nodiscard]] const std::string& text() const;
    [[noreturn]] void refuse_key(std::string_view known_keys) const;
    [[noreturn]] void refuse_value(std::string_view expected) const;

private:
    [[nodiscard]] std::string label() const;
};

struct Flag {
    std::string name;  // empty for a word that follows no flag
    std::vector<std::string> words;

    [[nodiscard]] Setting word() const { return {name, "", words.front()}; }
    // All its words, with spaces between them.
    [[nodiscard]] Setting phrase() const;
    // Each of `switches` may stand alone, for key=true.
    [[nodiscard]] std::vector<Setting> settings(std::initializer_list<std::string_view> switches = {}) const;
};

// In the order given. A flag may have one dash or two, and `help` is always known.
[[nodiscard]] std::vector<Flag> read_flags(const std::vector<std::string>& arguments, std::span<const FlagSpec> specs);
[[nodiscard]] bool has_flag(const std::vector<Flag>& flags, std::string_view name);
[[nodiscard]] std::string describe_flags(std::span<const FlagSpec> specs);

inline constexpr FlagSpec flying_flag{"flying", Arity::one, "on|off", "whether three stones may fly (on)"};
inline constexpr FlagSpec no_mill_limit_flag{"no-mill-limit", Arity::one, "N",
                                             "plies without a mill that draw; 0 for never (50)"};
inline constexpr FlagSpec count_placements_flag{"count-placements", Arity::one, "on|off",
                                                "whether placements count toward that limit (on)"};

// `rules` as changed by those three flags.
[[nodiscard]] Rules read_rules(const std::vector<Flag>& flags, Rules rules = {});

}  // namespace merel::match
