#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "protocol/record/reader.hpp"
#include "tools/cli/flags.hpp"

// The games and positions that a command line names.
namespace merel {

struct Source {
    std::string name;                 // a path, or "-" for standard input
    std::optional<std::string> text;  // if given, this is read and not a file
    bool is_position = false;         // its turns only lead to a position
};

// What --position and the files name, or else standard input. Throws UsageError if `output` is one of them.
[[nodiscard]] std::vector<Source> read_sources(const Flags& flags, const std::string& output);
[[nodiscard]] std::vector<std::filesystem::path> files_of(const std::vector<Source>& sources);

// An entry, and where it is from.
struct InputEntry {
    std::string file;        // fit to print
    std::size_t number = 0;  // among all entries, from 1
    Entry entry;             // with is_position, it stands for the position after its turns
    std::string notices;     // what the reader passed over on its way here, as whole lines

    [[nodiscard]] bool is_game() const { return entry.record && !entry.is_position; }
    // For standard error: the notices, and the error of a bad entry. Whole lines.
    [[nodiscard]] std::string notes(bool quiet) const;
};

// The entries of one source after another. A file that cannot be read or has no entry is a bad entry at line 0, and a
// record without turns is a position.
class Inputs {
public:
    Inputs(std::vector<Source> sources, const ReadOptions& options) : sources_(std::move(sources)), options_(options) {}

    [[nodiscard]] std::optional<InputEntry> next();
    // Those that no entry has carried, because they follow the last.
    [[nodiscard]] const std::string& last_notices() const { return notices_; }

private:
    std::vector<Source> sources_;
    ReadOptions options_;
    std::size_t current_ = 0;
    std::size_t entries_ = 0;
    bool source_has_entry_ = false;
    std::string notices_;
    std::unique_ptr<std::istream> stream_;
    std::optional<RecordReader> reader_;
};

}  // namespace merel
