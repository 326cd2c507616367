#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <set>

#include "tools/match/players/player.hpp"

// The hash is stored with each game, so a change to what goes into it stops matches from resuming.
namespace merel::match {
namespace {

namespace fs = std::filesystem;

// Any other file that an argument names may be a log, which changes while the build does not.
bool holds_code(const fs::path& file) {
    constexpr std::array<std::string_view, 13> extensions{".bat", ".cjs", ".cmd", ".dll", ".exe", ".jar", ".js",
                                                          ".lua", ".mjs", ".py",  ".rb",  ".sh",  ".wasm"};
    std::error_code unknown;
    const fs::file_status status = fs::status(file, unknown);
    return fs::is_regular_file(status) && ((status.permissions() & fs::perms::owner_exec) != fs::perms::none ||
                                           std::ranges::count(extensions, to_lower(file.extension().string())) > 0);
}

// Shells, interpreters and the like come and go beside an engine, and differ between machines.
bool is_system_program(const std::string& path) {
    return std::ranges::any_of(std::array{"/bin/", "/usr/bin/", "/usr/lib"},
                               [&](std::string_view folder) { return path.starts_with(folder); });
}

std::uint64_t hash_of_file(const fs::path& path) {
    std::ifstream file{path, std::ios::binary};
    std::uint64_t hash = 0;
    for (std::string chunk(1 << 16, '\0'); file.read(chunk.data(), std::ssize(chunk)).gcount() > 0;) {
        hash = XXH3_64bits_withSeed(chunk.data(), static_cast<std::size_t>(file.gcount()), hash);
    }
    return hash;
}

}  // namespace

std::string build_of(const Player& player, const client::Client& engine) {
    if (!player.build.empty()) return player.build;
    std::vector<client::Program> programs = engine.running_programs();
    programs.push_back(player.engine.program);
    std::error_code unknown;
    std::set<fs::path> files{fs::canonical(client::find_program(programs.back()).value_or(""), unknown)};
    for (const client::Program& program : programs) {
        std::vector<fs::path> named{fs::path{program.directory} / program.path};
        for (const std::string& argument : program.arguments) named.push_back(fs::path{program.directory} / argument);
        for (const fs::path& file : named) {
            const fs::path target = fs::canonical(file, unknown);
            if (holds_code(target) && !is_system_program(target.string())) files.insert(target);
        }
    }
    // A sum, as the files' names and their order differ between machines.
    std::uint64_t sum = XXH3_64bits(engine.id_name().data(), engine.id_name().size());
    for (const fs::path& file : files) sum += hash_of_file(file);
    return fmt::format("{:016x}", sum);
}

}  // namespace merel::match
