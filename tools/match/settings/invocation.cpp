#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "engine/platform/atomic_file.hpp"
#include "tools/cli/files.hpp"
#include "tools/match/players/player.hpp"
#include "tools/match/settings/config.hpp"
#include "tools/match/settings/identity.hpp"
#include "tools/platform/start.hpp"

namespace merel::match {
namespace {

constexpr const char* saved_format = "merel-match";
constexpr int saved_version = 1;

// The file behind -config. The games, and so the score, are in the PGN file.
struct SavedCommand {
    std::vector<std::string> arguments;
    std::string run;  // the MatchId of its games; Merel 1.0 saved none
};

SavedCommand load_command(const std::string& path) {
    std::ifstream file = open_to_read(path);
    try {
        const auto saved = nlohmann::json::parse(file);
        if (saved.at("format") == saved_format && saved.at("version") == saved_version) {
            return {saved.at("arguments").get<std::vector<std::string>>(), saved.value("run", "")};
        }
    } catch (const nlohmann::json::exception&) {
        // The message below says more than one about JSON would.
    }
    throw std::runtime_error{fmt::format("'{}' is not a match that this version of Merel saved", path)};
}

// Throws unless the file can be written. config.json is a common name, and a file of another kind must not be replaced.
void check_saving(const std::string& path) {
    if (std::filesystem::exists(path)) static_cast<void>(load_command(path));
    static_cast<void>(platform::AtomicFile{path, cannot_write(path)});
}

void save_command(const std::string& path, const SavedCommand& command) {
    check_saving(path);
    const nlohmann::json saved{
        {"format", saved_format}, {"version", saved_version}, {"arguments", command.arguments}, {"run", command.run}};
    platform::replace_file(path, saved.dump(2) + "\n", cannot_write(path));
}

struct ConfigFlag {
    std::string file;
    std::string save_as;
    bool keeps_stats = true;
    bool discards = false;
};

void check_invocation_files(const Invocation& invocation, const std::string& loaded) {
    const Config& config = invocation.config;
    if (!config.openings_output.empty())
        return check_files({{"-openingsout", config.openings_output}}, {config.openings.file, loaded, config.pgn.file},
                           {});
    if (!config.report_files.empty()) return;
    const std::vector<NamedOutput> outputs{
        {"-pgnout", config.pgn.file}, {"-epdout", config.epd.file}, {"-log", config.log.file}};
    check_files(outputs, {config.openings.file, loaded}, config.players);
    // The saved command alone may replace the file that it was loaded from.
    std::vector<NamedOutput> with_saved = outputs;
    with_saved.push_back({"-config outname", invocation.save_as});
    check_files(with_saved, {config.openings.file}, config.players);
    if (!invocation.save_as.empty() && invocation.save_as != loaded) check_saving(invocation.save_as);
}

}  // namespace

Invocation read_invocation(const Flags& given) {
    Invocation invocation;
    ConfigFlag saving;
    for (const Flag& flag : given) {
        if (flag.name == "config") {
            flag.read_keys({{"file", saving.file},
                            {"outname", saving.save_as},
                            {"stats", saving.keeps_stats},
                            {"discard", saving.discards}});
        } else {
            invocation.flags.push_back(flag);
        }
    }
    invocation.save_as = saving.save_as.empty() ? saving.file : saving.save_as;
    const std::string loaded = saving.discards ? "" : saving.file;
    std::optional<std::string> saved_run;
    if (!loaded.empty()) {
        const SavedCommand saved = load_command(loaded);
        Flags flags = read_flags(saved.arguments, match_flags());
        std::erase_if(flags, [](const Flag& flag) { return flag.name == "resume"; });
        invocation.flags.insert(invocation.flags.begin(), flags.begin(), flags.end());
        if (saving.keeps_stats && !has_flag(invocation.flags, "resume")) invocation.flags.push_back({"resume"});
        saved_run = saved.run;
        // The games of Merel 1.0 do not tell how its engines were set up, but its saved command does.
        if (saved.run.empty() && has_flag(invocation.flags, "resume") && !read_players(flags).empty() &&
            setup_id(read_players(flags)) != setup_id(read_players(invocation.flags))) {
            throw std::runtime_error{
                fmt::format("cannot resume: '{}' was saved with other engine settings; {}", loaded, setup_advice)};
        }
    }
    invocation.config = read_config(invocation.flags);
    invocation.config.saved_run = saved_run;
    check_invocation_files(invocation, loaded);
    return invocation;
}

std::string save_invocation(const Invocation& invocation, const std::string& run, Console& console) {
    const Config& config = invocation.config;
    if (config.pgn.file.empty()) return "Only a match with -pgnout can be resumed.";
    SavedCommand command{.run = run};
    for (const Flag& flag : invocation.flags) {
        command.arguments.push_back("-" + flag.name);
        command.arguments.insert(command.arguments.end(), flag.words.begin(), flag.words.end());
    }
    std::string by_flag = "To resume the tournament, run the same command with -resume";
    for (const OutputPath* const output : {&config.pgn, &config.epd}) {
        if (!output->is_dated) continue;
        const std::string flag = output == &config.pgn ? "-pgnout" : "-epdout";
        command.arguments.insert(command.arguments.end(), {flag, "file=" + output->file});
        by_flag += fmt::format(" {} file={}", flag, output->file);
    }
    // Shards share a folder, and would overwrite each other's file.
    if (invocation.save_as.empty() && config.shard.count > 1) return by_flag;
    const std::string path = invocation.save_as.empty() ? "config.json" : invocation.save_as;
    try {
        save_command(path, command);
    } catch (const std::exception& error) {
        console.warn(fmt::format("the command was not saved: {}", error.what()));
        return by_flag;
    }
    return "To resume the tournament, run: merel match -config file=" + platform::shell_word(path);
}

}  // namespace merel::match
