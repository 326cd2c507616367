#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "engine/platform/pipeline.hpp"
#include "engine/tables/store_pool.hpp"
#include "protocol/explain/probe.hpp"
#include "protocol/session/sampler.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/text/unicode.hpp"
#include "protocol/text/words.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/files.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/run_log.hpp"
#include "tools/cli/subcommands.hpp"

namespace merel::probe {
namespace {

// A position, a bad entry, or a game's position after so many turns.
struct Question {
    std::shared_ptr<const InputEntry> input;
    std::size_t turns = 0;
};

struct Answer {
    std::string text;
    bool lacks_value = false;
    bool lacks_turns = false;
};

std::optional<Verdict> result_for_white(const Record& record) {
    const std::string_view result = final_result(record);
    if (result == "*") return std::nullopt;
    return result == "1-0" ? Verdict::win : result == "0-1" ? Verdict::loss : Verdict::draw;
}

// One thread's share of the work. It follows a game from one question to the next, so they must come in their order.
class Answerer {
public:
    Answerer(tables::TablebaseCache& folder, tables::StorePool& pool) : folder_(folder), pool_(pool) {}

    [[nodiscard]] Answer answer(const Question& question, const ProbeLayout& layout) {
        const InputEntry& input = *question.input;
        const Result<Record>& record = input.entry.record;
        Origin origin{input.file, input.entry.line, input.number};
        if (!record) return {to_text({std::move(origin), Game{}, record.error().message}, layout)};

        const Game& game = input.is_game() ? follow(question) : record->game;
        if (std::exchange(rules_, game.rules()) != game.rules()) {
            files_ = folder_.tables_for(game.rules());
            tables_.prepare(game.rules(), files_.get(), &pool_);
        }
        const Move played = input.is_game() ? record->game.moves()[question.turns] : Move{};
        Probe probe = probe_position(tables_, game, played, layout.with_moves);
        if (layout.games != nullptr) layout.games->rank_unknown(game, probe.moves);
        const ProbeAnswer answer{std::move(origin), game, "", colours_of(*record), played, std::move(probe)};
        const auto is_unknown = [](const MoveValue& turn) { return !turn.value.result; };
        return {
            to_text(answer, layout), !answer.probe.value.result,
            (!played.is_none() && !answer.probe.played.result) || std::ranges::any_of(answer.probe.moves, is_unknown)};
    }

private:
    const Game& follow(const Question& question) {
        const Game& whole = question.input->entry.record->game;
        if (std::exchange(followed_, question.input) != question.input) game_ = Game{whole.rules(), whole.start()};
        while (game_.moves().size() < question.turns) game_.play(whole.moves()[game_.moves().size()]);
        return game_;
    }

    tables::TablebaseCache& folder_;
    tables::StorePool& pool_;
    std::optional<Rules> rules_;  // of the next two
    std::shared_ptr<const Tablebase> files_;
    TableSources tables_;
    std::shared_ptr<const InputEntry> followed_;
    Game game_;
};

class ProbeRun {
public:
    ProbeRun(const Flags& flags, const ProbeLayout& layout, const std::string& path)
        : layout_(layout),
          heading_(probe_heading(layout)),
          output_(path),
          folder_(read_tables(flags)),
          log_(flags, folder_, [this] { output_.flush(); }),
          answerers_(read_threads(flags), Answerer{folder_, pool_}),
          pipeline_({.threads = read_threads(flags), .batch_size = layout.with_moves ? 8U : 128U, .batches_ahead = 8},
                    std::bind_front(&ProbeRun::answer, this), std::bind_front(&ProbeRun::write, this)) {}

    // Before any question.
    void read_games(Inputs& inputs, Explorer& games) {
        while (const std::optional<InputEntry> input = inputs.next()) {
            log_.note_entry(*input);
            if (!input->is_game()) continue;
            ++games_read_;
            const Record& record = *input->entry.record;
            games.add(record.game, result_for_white(record));
        }
        log_.note(inputs.last_notices());
        if (games_read_ == 0) log_.note("merel: --games names no game\n");
    }

    void ask(InputEntry input) {
        const Result<Record>& record = input.entry.record;
        const std::size_t positions = input.is_game() ? record->game.moves().size() : 1;
        const auto shared = std::make_shared<const InputEntry>(std::move(input));
        for (std::size_t turns = 0; turns < positions; ++turns) pipeline_.push({shared, turns});
    }

    // Returns the exit status.
    int finish(std::string_view last_notices) {
        pipeline_.finish();
        log_.note(last_notices);
        if (std::error_code unknown; positions_ == 0 && std::filesystem::is_regular_file(output_.path(), unknown)) {
            log_.note(fmt::format("merel: nothing was probed, so {} is left as it was\n", printable(output_.path())));
        } else {
            output_.commit();
        }
        std::string summary = "Probed " + log_.tally();
        for (const auto& [rules, positions] : unknown_) {
            summary += fmt::format("; {} not in the tables, which {} writes",
                                   positions > 0 ? std::to_string(positions) : "some turns", solve_command_for(rules));
        }
        log_.remark(summary + ".\n");
        return log_.exit_status();
    }

private:
    // What the tables of one set of rules would settle.
    struct Unknown {
        Rules rules;
        std::size_t positions = 0;
    };

    std::vector<Answer> answer(std::span<const Question> questions, int thread) {
        std::vector<Answer> answers;
        for (const Question& question : questions) answers.push_back(answerers_[thread].answer(question, layout_));
        return answers;
    }

    void write(std::span<const Question> questions, const std::vector<Answer>& answers, bool /*is_caught_up*/) {
        log_.begin_results();
        output_.write(std::exchange(heading_, {}));
        for (std::size_t index = 0; index < questions.size(); ++index) {
            const auto& [input, turns] = questions[index];
            if (turns == 0) log_.note_entry(*input);
            if (layout_.games != nullptr && input->entry.record) note_games_left_out(input->entry.record->game.rules());
            output_.write(answers[index].text);
            if (input->entry.record) count(input->entry.record->game.rules().normalised(), answers[index]);
        }
        log_.catch_up(positions_);
        output_.keep_if_stopped("rows");
    }

    // Once for each set of rules that is asked about.
    void note_games_left_out(const Rules& rules) {
        if (std::ranges::find(noted_rules_, rules.normalised()) != noted_rules_.end()) return;
        noted_rules_.push_back(rules.normalised());
        const std::size_t left_out = games_read_ - layout_.games->games_under(rules);
        if (left_out == 0) return;
        const std::optional<Rules> others = layout_.games->commonest_rules_but(rules);
        std::string flags;
        for (const RuleField& rule : rule_table) {
            if (!others || rule.text(*others) == rule.text(rules.normalised())) continue;
            flags += fmt::format(" --{} {}", rule.flag, rule.flag_text(*others));
        }
        log_.note(fmt::format("merel: left out {} of {}, played under other rules, such as{}\n", left_out,
                              counted(games_read_, "game"), flags));
    }

    void count(const Rules& rules, const Answer& answer) {
        constexpr std::size_t most_solves_named = 8;
        ++positions_;
        if (!answer.lacks_value && !answer.lacks_turns) return;
        const std::size_t positions = answer.lacks_value ? 1 : 0;
        if (const auto same = std::ranges::find(unknown_, rules, &Unknown::rules); same != unknown_.end()) {
            same->positions += positions;
        } else if (unknown_.size() < most_solves_named) {
            unknown_.push_back({rules, positions});
        }
    }

    ProbeLayout layout_;
    std::string heading_;  // until it is written
    Output output_;
    tables::TablebaseCache folder_;
    tables::StorePool pool_;
    RunLog log_;
    std::size_t positions_ = 0;
    std::vector<Unknown> unknown_;
    std::size_t games_read_ = 0;
    std::vector<Rules> noted_rules_;
    std::vector<Answerer> answerers_;
    platform::Pipeline<Question, std::vector<Answer>> pipeline_;
};

void refuse_mixed_modes(const Flags& flags) {
    if (has_flag(flags, "sample") && (has_flag(flags, "file") || has_flag(flags, "position"))) {
        throw UsageError{"--sample draws its own positions, so it takes no file and no --position"};
    }
    for (const std::string name : {"seed", "from"}) {
        if (has_flag(flags, name) && !has_flag(flags, "sample")) throw UsageError{"--" + name + " needs --sample"};
    }
}

std::vector<Source> read_game_sources(const Flags& flags, const std::vector<Source>& asked, const std::string& output) {
    std::vector<Source> sources;
    for (const std::string& file : words_of(flags, "games")) {
        if (file == "-" && std::ranges::find(asked, file, &Source::name) != asked.end()) {
            throw UsageError{"--games - takes standard input, so give --position or a file to probe"};
        }
        sources.push_back({file});
    }
    refuse_to_overwrite(output, "--output", files_of(sources));
    return sources;
}

void ask_sample(const Flags& flags, std::int64_t size, ProbeRun& run) {
    const Rules rules = read_rules(flags);
    std::vector<tables::TableId> named;
    for (const Flag& flag : flags) {
        if (flag.name != "from") continue;
        for (const Setting& setting : flag.items()) {
            const auto id = parse_table_name(setting.value, setting.label(), rules);
            if (!id) throw UsageError{id.error().message};
            named.push_back(*id);
        }
    }
    if (named.empty() && has_flag(flags, "from")) throw UsageError{"--from needs a table, such as 5v4"};
    Sampler sampler{read_tables(flags), rules, named, value_of(flags, "seed").seed()};
    for (std::int64_t drawn = 0; drawn < size; ++drawn)
        run.ask({.entry = {.record = Record{Game{rules, {sampler.draw()}}}, .is_position = true}});
}

int run(const Flags& flags) {
    refuse_mixed_modes(flags);
    const std::string path = read_output_path(flags, {"jsonl", "csv"});
    const auto sample = find_integer(flags, "sample", 1, std::numeric_limits<std::int64_t>::max());
    const bool has_games = has_flag(flags, "games");
    Explorer games;
    const ProbeLayout layout{read_row_format(flags, sample ? RowFormat::csv : RowFormat::table, path),
                             has_flag(flags, "moves") || has_games, sample.has_value(), has_games ? &games : nullptr};
    const std::vector<Source> sources = sample ? std::vector<Source>{} : read_sources(flags, path);
    Inputs inputs{sources, read_record_options(flags)};
    Inputs game_inputs{read_game_sources(flags, sources, path), read_record_options(flags)};
    ProbeRun run{flags, layout, path};
    if (has_games) run.read_games(game_inputs, games);
    if (sample) ask_sample(flags, *sample, run);
    while (std::optional<InputEntry> input = inputs.next()) run.ask(std::move(*input));
    return run.finish(inputs.last_notices());
}

}  // namespace
}  // namespace merel::probe

merel::Subcommand merel::probe_command() {
    return {.name = "probe",
            .summary = "look up the exact value of positions and of their moves",
            .usage = "merel probe [FILE...] [options]\nmerel probe --sample N [options]",
            .about =
                "Gives exact results from the solved tables and the built-in endings, with no search. Reads positions\n"
                "and games as merel analyse does; standard input if there is no FILE, or for -.\n\n"
                "  merel probe positions.txt --format jsonl\n"
                "  merel probe --position \"d6 f4\" --moves --games club.pgn\n"
                "  merel probe --sample 1000 --seed 7 --from 4v4 -o labelled.csv",
            .flags = with_rule_flags({
                {"file", "FILE...", "a file to read, as without the flag"},
                {"position", "TEXT...", position_flag.help},
                input_format_flag(),
                {"moves", "", "every turn too, best first, with the traps that a drawing one sets"},
                {"games", "FILE...", "as --moves, with how often each turn was played in these games, and its score"},
                {"format", "table|jsonl|csv", "by default the output's extension, or table; csv for a sample"},
                {"output", "FILE", "write there, not to standard output", "", "o"},
                {"sample", "N", "read nothing, and draw so many positions from the tables at random"},
                {"seed", "N", "chooses the sample", "0"},
                {"from", "TABLE...", "sample only these, named as merel tables lists them, such as 5v4"},
                tables_flag(),
                threads_flag,
                {"quiet", "", "no progress and no summary", "", "q"},
            }),
            .run = probe::run,
            .positional = "file"};
}
