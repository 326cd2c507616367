#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/searcher.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/sanmill_rules.hpp"
#include "protocol/text/words.hpp"

namespace merel {

inline constexpr std::int64_t max_hash_mb = 1 << 20;
inline constexpr std::int64_t max_threads = 1024;

// What `setoption` sets.
struct Settings {
    std::int64_t hash_mb = Searcher::default_hash_mb;
    std::int64_t threads = 1;
    std::int64_t multi_pv = 1;
    std::int64_t move_overhead_ms = SearchOptions{}.move_overhead.count();
    bool ponder = false;  // only tells a front-end that it may send `go ponder`
    bool show_wdl = false;

    Level level = Level::max;
    std::int64_t skill = max_skill;
    std::int64_t seed = 0;
    std::string table_path;

    // Only Sanmill's dialect has these.
    std::int64_t move_time_s = 0;
    std::int64_t move_time_ms = 0;

    Rules rules;  // the last that were accepted
    SanmillRules sanmill;
    std::map<std::string_view, Error> refused_rules;  // each stands until its option is accepted
    std::set<std::string_view> chosen;                // the options that were set, which no dialect's default changes

    // Why `rules` are not the ones asked for, if they are not. Then no question about the game may be answered.
    [[nodiscard]] std::optional<Error> check_rules() const;
};

// The handshake and `setoption` both read lists of these.
struct Option {
    std::string_view name;
    // Leaves the settings alone if it refuses the value. Without it, any value is accepted and ignored.
    std::function<std::optional<Error>(Settings&, std::string_view value)> store{};
    // What follows the word `type` in the handshake, given the defaults. Without it, the option is not listed.
    std::function<std::string(const Settings&)> type{};
    std::string_view rule{};  // the rule that it sets, if any; two options may set one

    [[nodiscard]] bool is_rule() const { return !rule.empty(); }
    // `value` may already be a refusal, as of a line that is too long.
    [[nodiscard]] std::optional<Error> set(Settings& settings, const Result<std::string_view>& value) const;
};

[[nodiscard]] Option spin_option(std::string_view name, std::int64_t Settings::*field, std::int64_t min,
                                 std::int64_t max);
[[nodiscard]] Option rule_option(std::string_view name, const RuleField& rule);

// Those of every dialect, with one for each row of rule_table. A `remote` peer may neither name a path nor learn one.
[[nodiscard]] std::vector<Option> common_options(std::int64_t hash_limit_mb, std::int64_t thread_limit, bool remote);

struct Assignment {
    const Option* option = nullptr;
    std::string_view value;
};

// Reads `[name] <Name> [value] <v>`. The words must be views of one line, as split_words() gives them.
Result<Assignment> find_assignment(Words words, std::span<const Option> options);

}  // namespace merel
