// The file behind -config. It holds only the command: the games, and so the score, are in the PGN file.
#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "engine/platform/atomic_file.hpp"
#include "tools/cli/files.hpp"
#include "tools/match/identity.hpp"
#include "tools/platform/start.hpp"

namespace merel::match {
namespace {

constexpr const char* saved_format = "merel-match";
constexpr int saved_version = 1;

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

void check_outputs(const Config& config, const std::string& loaded) {
    std::vector<NamedOutput> outputs{{"-openingsout", config.openings_output}};
    for (const OutputPath& output : {config.pgn, config.epd, config.log})
        outputs.push_back({"-" + output.flag, output.file});
    check_files(outputs, {loaded}, config.players);
    // The saved command alone may replace the file that it was loaded from.
    outputs.push_back({"-config outname", config.save_as});
    check_files(outputs, {config.openings.file}, config.players);
    if (!config.save_as.empty() && config.save_as != loaded) check_saving(config.save_as);
}

}  // namespace

Config load_config(const Flags& given) {
    std::string file;
    std::string save_as;
    bool keeps_stats = true;
    bool discards = false;
    Flags flags;
    for (const Flag& flag : given) {
        if (flag.name == "config") {
            flag.read_keys({{"file", file}, {"outname", save_as}, {"stats", keeps_stats}, {"discard", discards}});
        } else {
            flags.push_back(flag);
        }
    }
    const std::string loaded = discards ? "" : file;
    std::optional<std::string> saved_run;
    if (!loaded.empty()) {
        const SavedCommand saved = load_command(loaded);
        Flags old = read_flags(saved.arguments, match_flags());
        std::erase_if(old, [](const Flag& flag) { return flag.name == "resume"; });
        flags.insert(flags.begin(), old.begin(), old.end());
        if (keeps_stats && !has_flag(flags, "resume")) flags.push_back({"resume"});
        saved_run = saved.run;
        // The games of Merel 1.0 do not tell how its engines were set up, but its saved command does.
        if (saved.run.empty() && has_flag(flags, "resume") && has_flag(old, "engine") &&
            setup_id(read_players(old)) != setup_id(read_players(flags))) {
            throw std::runtime_error{
                fmt::format("cannot resume: '{}' was saved with other engine settings; {}", loaded, setup_advice)};
        }
    }
    Config config = read_config(flags);
    config.saved_run = saved_run;
    config.save_as = save_as.empty() ? file : save_as;
    if (config.report_files.empty()) check_outputs(config, loaded);
    // Shards share a folder, and would overwrite each other's file.
    if (config.save_as.empty() && config.shard.count == 1) config.save_as = "config.json";
    return config;
}

std::string save_command(const Config& config, const std::string& run, Console& console) {
    if (config.pgn.file.empty()) return "Only a match with -pgnout can be resumed.";
    std::vector<std::string> arguments;
    for (const Flag& flag : config.flags) {
        arguments.push_back("-" + flag.name);
        arguments.insert(arguments.end(), flag.words.begin(), flag.words.end());
    }
    std::string by_flag = "To resume the tournament, run the same command with -resume";
    for (const OutputPath& output : {config.pgn, config.epd}) {
        if (!output.is_dated) continue;
        arguments.insert(arguments.end(), {"-" + output.flag, "file=" + output.file});
        by_flag += fmt::format(" -{} file={}", output.flag, output.file);
    }
    if (config.save_as.empty()) return by_flag;
    try {
        check_saving(config.save_as);
        const nlohmann::json saved{
            {"format", saved_format}, {"version", saved_version}, {"arguments", arguments}, {"run", run}};
        platform::replace_file(config.save_as, saved.dump(2) + "\n", cannot_write(config.save_as));
    } catch (const std::exception& error) {
        console.warn(fmt::format("the command was not saved: {}", error.what()));
        return by_flag;
    }
    return "To resume the tournament, run: merel match -config file=" + platform::shell_word(config.save_as);
}

}  // namespace merel::match
