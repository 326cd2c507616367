#pragma once

#include <istream>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/analyse/review.hpp"
#include "tools/cli/flags.hpp"

namespace merel::analyse {

struct Source {
    std::string name;                 // a path, or "-" for standard input
    std::optional<std::string> text;  // if given, read this and not a file
};

// What --position and the files name, or else standard input. Throws UsageError if `output` is one of them.
[[nodiscard]] std::vector<Source> read_sources(const Flags& flags, const std::string& output);

// The entries of one source after another, as reviews without findings. A file that cannot be read or has no
// entry is a bad entry at line 0, and a record without turns is a position.
class Inputs {
public:
    Inputs(std::vector<Source> sources, const Rules& rules) : sources_(std::move(sources)), rules_(rules) {}

    [[nodiscard]] std::optional<Review> next();
    // The reader's notices that no review has carried, because they follow the last entry.
    [[nodiscard]] const std::vector<std::string>& last_notices() const { return notices_; }

private:
    void open(const Source& source);

    std::vector<Source> sources_;
    Rules rules_;
    std::size_t current_ = 0;
    std::size_t entries_ = 0;
    bool source_has_entry_ = false;
    std::vector<std::string> notices_;
    std::unique_ptr<std::istream> stream_;
    std::optional<RecordReader> reader_;
};

}  // namespace merel::analyse
