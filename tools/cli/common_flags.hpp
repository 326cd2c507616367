#pragma once

#include <filesystem>

#include "protocol/notation/row_writer.hpp"
#include "protocol/record/read_options.hpp"
#include "protocol/record/tags.hpp"
#include "tools/cli/command_line.hpp"

// The flags that mean the same in every subcommand that has them.
namespace merel {

struct SessionConfig;

// Adds a flag for each rule.
[[nodiscard]] std::vector<FlagSpec> with_rule_flags(std::vector<FlagSpec> specs);
// `rules` as changed by those flags.
[[nodiscard]] Rules read_rules(const Flags& flags, Rules rules = {});

// For the commands that read records.
[[nodiscard]] FlagSpec input_format_flag();
// From that flag and those of the rules.
[[nodiscard]] ReadOptions read_record_options(const Flags& flags);

[[nodiscard]] inline FlagSpec tables_flag() {
    return {"tables", "DIR|none", "solved tables or a pocket file; by default where merel solve writes"};
}
// The folder that a --tables names, which need not exist; empty for none.
[[nodiscard]] std::filesystem::path table_folder(const Setting& setting);
// For a command that can do without tables: a folder or a pocket file, or empty for none.
[[nodiscard]] std::filesystem::path read_tables(const Flags& flags);
// For one that cannot. `usual` is taken if there is no --tables.
[[nodiscard]] std::filesystem::path read_needed_tables(const Flags& flags, std::filesystem::path usual);

inline const FlagSpec position_flag{"position", "TEXT", "a position, or the turns that lead to it"};
// What the record reader is to read for a --position: a position that was pasted over several lines is put on one.
[[nodiscard]] std::string position_text(const std::string& typed);
// The game that --position and the rule flags describe; without a position, a new one.
[[nodiscard]] Record read_position(const Flags& flags);

inline const FlagSpec threads_flag{"threads", "N", "by default one for each core"};
[[nodiscard]] int read_threads(const Flags& flags);

// The Kth of N parts of a job, as in "3/8".
struct Shard {
    int number = 1;
    int count = 1;
};
[[nodiscard]] std::optional<Shard> parse_shard(std::string_view text);
[[nodiscard]] Shard read_shard(const Flags& flags);

// From --format, or else from the extension of `output`.
[[nodiscard]] RowFormat read_row_format(const Flags& flags, RowFormat usual, const std::filesystem::path& output = {});

inline const FlagSpec fen_format_flag{"fen-format", "merel|sanmill",
                                      "the form of FEN tags in PGN; by default as they were read"};
[[nodiscard]] FenFormat read_fen_format(const Flags& flags);

// What the engine and `merel serve` read alike: --dialect, --tables, and each rule's flag as the default of its option.
void read_session_flags(const Flags& flags, SessionConfig& config);

}  // namespace merel
