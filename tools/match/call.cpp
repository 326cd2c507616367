#include "tools/match/call.hpp"

#include <fmt/format.h>

#include "tools/match/file_check.hpp"
#include "tools/match/identity.hpp"
#include "tools/match/saved_command.hpp"

namespace merel::match {
namespace {

struct ConfigFlag {
    std::string file;
    std::string save_as;
    bool keeps_stats = true;
    bool discards = false;
};

void read_config_flag(ConfigFlag& wishes, const Flag& flag) {
    for (const Setting& setting : flag.settings()) {
        if (setting.key == "file" || setting.key == "outname") {
            (setting.key == "file" ? wishes.file : wishes.save_as) = setting.text();
        } else if (setting.key == "stats" || setting.key == "discard") {
            (setting.key == "stats" ? wishes.keeps_stats : wishes.discards) = setting.is_on();
        } else {
            setting.refuse_key("file, outname, stats and discard");
        }
    }
}

void check_call_files(const Call& call, const std::string& loaded) {
    const Config& config = call.config;
    if (!config.openings_output.empty())
        return check_files({{"-openingsout", config.openings_output}}, {config.openings.file, loaded}, {});
    if (!config.report_files.empty()) return;
    const std::vector<NamedOutput> outputs{
        {"-pgnout", config.pgn.file}, {"-epdout", config.epd.file}, {"-log", config.log.file}};
    check_files(outputs, {config.openings.file, loaded}, config.players);
    // The saved command alone may replace the file that it was loaded from.
    std::vector<NamedOutput> with_saved = outputs;
    with_saved.push_back({"-config outname", call.save_as});
    check_files(with_saved, {config.openings.file}, config.players);
}

// As one word for a shell, since the user will paste it into one.
std::string shell_word(const std::string& text) {
    if (text.find_first_of(" !\"#$&'()*;<>?[\\]^`{|}~") == std::string::npos) return text;
    std::string word = "'";
    for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string{letter};
    return word + "'";
}

}  // namespace

Call read_call(const std::vector<Flag>& given) {
    Call call;
    ConfigFlag wishes;
    for (const Flag& flag : given) {
        if (flag.name == "config") {
            read_config_flag(wishes, flag);
        } else {
            call.flags.push_back(flag);
        }
    }
    call.save_as = wishes.save_as.empty() ? wishes.file : wishes.save_as;
    const std::string loaded = wishes.discards ? "" : wishes.file;
    std::optional<std::string> saved_run;
    if (!loaded.empty()) {
        const SavedCommand saved = load_command(loaded);
        std::vector<Flag> flags = read_flags(saved.arguments, match_flags());
        std::erase_if(flags, [](const Flag& flag) { return flag.name == "resume"; });
        call.flags.insert(call.flags.begin(), flags.begin(), flags.end());
        if (wishes.keeps_stats && !has_flag(call.flags, "resume")) call.flags.push_back({"resume"});
        saved_run = saved.run;
        // The games of Merel 1.0 do not tell how its engines were set up, but its saved command does.
        if (saved.run.empty() && has_flag(call.flags, "resume") && !read_players(flags).empty() &&
            setup_id(read_players(flags)) != setup_id(read_players(call.flags))) {
            throw std::runtime_error{
                fmt::format("cannot resume: '{}' was saved with other engine settings; {}", loaded, setup_advice)};
        }
    }
    call.config = read_config(call.flags);
    call.config.saved_run = saved_run;
    check_call_files(call, loaded);
    return call;
}

std::string save_call(const Call& call, const std::string& run, Console& console) {
    const Config& config = call.config;
    if (config.pgn.file.empty()) return "Only a match with -pgnout can be resumed.";
    SavedCommand command{.run = run};
    for (const Flag& flag : call.flags) {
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
    if (call.save_as.empty() && config.shard.count > 1) return by_flag;
    const std::string path = call.save_as.empty() ? "config.json" : call.save_as;
    try {
        save_command(path, command);
    } catch (const std::exception& error) {
        console.warn(fmt::format("the command was not saved: {}", error.what()));
        return by_flag;
    }
    return "To resume the tournament, run: merel match -config file=" + shell_word(path);
}

}  // namespace merel::match
