#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/eval/network.hpp"
#include "engine/tables/solver/output_folder.hpp"

namespace merel::pocket {

// All that a pocket file can store, or only the endings of at most so many stones.
[[nodiscard]] std::vector<tables::TableId> stored_tables(std::optional<int> max_stones = {});

struct WriteOptions {
    std::filesystem::path folder;  // of the ordinary tables, for the usual rules
    std::filesystem::path file;
    std::vector<tables::TableId> tables = stored_tables();
    const Weights* network = &trained_weights(Variant::nine);  // guesses the results
    std::uint64_t seed = 0;
    int threads = 1;
};

// `done` rises to 1, roughly in step with the time taken. There is no table while the second network learns.
// An exception ends the work.
using OnWriteProgress = std::function<void(std::optional<tables::TableId> table, double done)>;

// Writes a pocket file. Finished parts wait in a folder beside it, so that a second try goes on from them.
// Throws FolderBusy, std::system_error, std::bad_alloc, and TableError if an ordinary table is missing or damaged.
class Writer {
public:
    // Takes that folder for itself.
    explicit Writer(WriteOptions options);

    // Upper estimates, in bytes.
    [[nodiscard]] std::uint64_t memory_needed() const;
    [[nodiscard]] std::uint64_t disk_needed() const;

    void run(const OnWriteProgress& on_progress = {});

private:
    [[nodiscard]] std::optional<std::string> find_part(const std::string& name, std::uint64_t recipe) const;
    void keep_part(const std::string& name, std::uint64_t recipe, std::string_view bytes) const;

    WriteOptions options_;
    std::filesystem::path parts_;
    tables::OutputFolder lock_;
    std::uint32_t largest_ = 0;  // table, in entries
    std::uint64_t entries_ = 0;
};

}  // namespace merel::pocket
