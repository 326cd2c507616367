#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/searcher.hpp"
#include "protocol/notation/rule_table.hpp"
#include "protocol/notation/sanmill_rules.hpp"
#include "protocol/text/words.hpp"

namespace merel {

// What `setoption` sets, besides the rules.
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
};

// The handshake and `setoption` both read tables of these.
struct Option {
    struct Spin {
        std::int64_t Settings::*field;
        std::int64_t min;
        std::int64_t max;
    };
    struct Check {
        bool Settings::*field;
    };
    struct LevelChoice {};
    struct Folder {};
    struct ClearHash {};
    struct Ignored {};  // a front-end sends it unasked: accepted with any value, and not listed
    struct Rule {
        const RuleField* field;
    };
    struct TwelveMen {};
    struct SanmillRule {};  // one of SanmillRules::known; not listed either

    std::string_view name;
    std::variant<Spin, Check, LevelChoice, Folder, ClearHash, Ignored, Rule, TwelveMen, SanmillRule> kind = Ignored{};
    bool is_hidden = false;  // taken in this session, but not listed

    [[nodiscard]] bool is_listed() const { return !is_hidden && !is<Ignored>() && !is<SanmillRule>(); }
    [[nodiscard]] bool is_rule() const { return is<Rule>() || is<TwelveMen>() || is<SanmillRule>(); }
    template <typename Kind>
    [[nodiscard]] bool is() const {
        return std::holds_alternative<Kind>(kind);
    }
};

inline constexpr std::int64_t max_hash_mb = 1 << 20;
inline constexpr std::int64_t max_threads = 1024;

// The options of every dialect, with one for each row of rule_table.
[[nodiscard]] std::vector<Option> common_options();

// The handshake's `option name ...` line. Only for one that is listed.
[[nodiscard]] std::string describe(const Option& option, const Settings& defaults, const Rules& default_rules);

struct Assignment {
    const Option* option = nullptr;
    std::string_view value;
};

// Reads `[name] <Name> [value] <v>`. The words must be views of one line, as split_words() gives them.
Result<Assignment> find_assignment(Words words, std::span<const Option> options);

// For an option that is no rule. Leaves `settings` alone if the value is refused.
[[nodiscard]] std::optional<Error> assign(const Assignment& assignment, Settings& settings);

}  // namespace merel
