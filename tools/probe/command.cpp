#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <limits>

#include "engine/platform/pipeline.hpp"
#include "engine/platform/standard_streams.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/session/table_folder.hpp"
#include "protocol/text/unicode.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/console.hpp"
#include "tools/cli/output.hpp"
#include "tools/cli/subcommands.hpp"
#include "tools/probe/answer_text.hpp"
#include "tools/probe/sample.hpp"

namespace merel::probe {
namespace {

using Ask = std::function<void(Question)>;

// The answers to a batch of questions, as they are written.
struct AnswerBatch {
    struct Item {
        std::size_t end = 0;  // in the text
        bool lacks_value = false;
        bool lacks_turns = false;
    };

    std::string text;
    std::vector<Item> items;
};

bool lacks_turns(const Question& question, const Answer& answer) {
    return (!question.played().is_none() && !answer.played.result) ||
           std::ranges::any_of(answer.turns, [](const MoveValue& turn) { return !turn.value.result; });
}

// Answers go to their file or to standard output; faults, progress and the summary to standard error.
class AnswerWriter {
public:
    AnswerWriter(const Layout& layout, const std::string& path, bool quiet)
        : heading_(heading_of(layout)),
          output_(path),
          quiet_(quiet),
          shows_progress_(!quiet && !(path.empty() && platform::is_terminal(platform::Stream::output))) {
        console_.postpone_progress();
    }

    void note(std::string_view lines) {
        output_.flush();
        console_.note(lines);
    }

    void show(std::span<const Question> questions, const AnswerBatch& answers) {
        output_.write(std::exchange(heading_, {}));
        for (std::size_t index = 0, start = 0; index < questions.size(); start = answers.items[index++].end) {
            const Question& question = questions[index];
            if (!question.notes.empty()) note(question.notes);
            output_.write(std::string_view{answers.text}.substr(start, answers.items[index].end - start));
            count(question, answers.items[index]);
        }
        output_.flush();
        output_.keep_if_stopped("rows");
        if (shows_progress_ && console_.progress_is_due(std::chrono::seconds{5})) console_.show_progress(tally());
    }

    // Returns the exit status.
    int finish() {
        if (std::error_code unknown; positions_ == 0 && std::filesystem::is_regular_file(output_.path(), unknown)) {
            note(fmt::format("merel: nothing was probed, so {} is left as it was\n", printable(output_.path())));
        } else {
            output_.commit();
        }
        std::string summary = "Probed " + tally();
        if (refused_ > 0) summary += "; refused " + counted(refused_, "entry", "entries");
        for (const auto& [rules, positions] : unknown_) {
            summary += fmt::format("; {} not in the tables, which {} writes",
                                   positions > 0 ? std::to_string(positions) : "some turns", solve_command_for(rules));
        }
        if (!quiet_) note(summary + ".\n");
        return refused_ == 0 ? exit_done : exit_failed;
    }

private:
    // What the tables of one set of rules would settle.
    struct Unknown {
        Rules rules;
        std::size_t positions = 0;
    };

    void count(const Question& question, const AnswerBatch::Item& item) {
        constexpr std::size_t most_solves_named = 8;
        ++(question.error.empty() ? positions_ : refused_);
        if (!question.error.empty() || (!item.lacks_value && !item.lacks_turns)) return;
        const Rules rules = question.rules.normalised();
        const std::size_t positions = item.lacks_value ? 1 : 0;
        if (const auto same = std::ranges::find(unknown_, rules, &Unknown::rules); same != unknown_.end()) {
            same->positions += positions;
        } else if (unknown_.size() < most_solves_named) {
            unknown_.push_back({rules, positions});
        }
    }

    [[nodiscard]] std::string tally() const {
        const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start_;
        return fmt::format("{} in {:.1f} s", counted(positions_, "position"), taken.count());
    }

    std::string heading_;  // until it is written
    Output output_;
    bool quiet_;
    bool shows_progress_;
    Console console_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::size_t positions_ = 0;
    std::size_t refused_ = 0;
    std::vector<Unknown> unknown_;
};

// Answers all that `ask_all` asks.
void answer_all(const Flags& flags, const Layout& layout, AnswerWriter& writer,
                const std::function<void(const Ask&)>& ask_all) {
    const int threads = read_threads(flags);
    tables::TablebaseCache folder{read_tables(flags)};
    tables::StorePool pool;
    std::vector<Answerer> answerers(threads, Answerer{folder, pool});
    const auto work = [&](std::span<const Question> questions, int worker) {
        AnswerBatch batch;
        for (const Question& question : questions) {
            const Answer answer = answerers[worker].answer(question, layout.with_turns);
            append_answer(batch.text, layout, question, answer);
            batch.items.push_back({batch.text.size(), !answer.value.result, lacks_turns(question, answer)});
        }
        return batch;
    };
    const auto deliver = [&](std::span<const Question> questions, const AnswerBatch& answers, bool /*is_caught_up*/) {
        for (const TableProblem& problem : folder.take_problems()) writer.note("merel: " + to_text(problem) + '\n');
        writer.show(questions, answers);
    };
    platform::Pipeline<Question, AnswerBatch> pipeline{
        {.threads = threads, .batch_size = layout.with_turns ? 8U : 128U, .batches_ahead = 8}, work, deliver};
    ask_all([&](Question question) { pipeline.push(std::move(question)); });
    pipeline.finish();
}

void refuse_mixed_modes(const Flags& flags) {
    if (has_flag(flags, "sample") && (has_flag(flags, "file") || has_flag(flags, "position"))) {
        throw UsageError{"--sample draws its own positions, so it takes no file and no --position"};
    }
    for (const std::string name : {"seed", "from"}) {
        if (has_flag(flags, name) && !has_flag(flags, "sample")) throw UsageError{"--" + name + " needs --sample"};
    }
}

int run(const Flags& flags) {
    refuse_mixed_modes(flags);
    const std::string path = read_output_path(flags, {"jsonl", "csv"});
    const auto sample = find_integer(flags, "sample", 1, std::numeric_limits<std::int64_t>::max());
    const Layout layout{read_row_format(flags, sample ? RowFormat::csv : RowFormat::table, path),
                        has_flag(flags, "moves"), sample.has_value()};
    const Rules rules = read_rules(flags);
    const bool quiet = has_flag(flags, "quiet");
    const std::vector<Source> sources = sample ? std::vector<Source>{} : read_sources(flags, path);

    AnswerWriter writer{layout, path, quiet};
    if (sample) {
        const std::uint64_t seed = value_of(flags, "seed").seed();
        Sampler sampler{tables_to_sample(flags, read_tables(flags), rules), seed};
        answer_all(flags, layout, writer, [&](const Ask& ask) {
            for (std::int64_t drawn = 0; drawn < *sample; ++drawn) ask({.setup = {sampler.next()}, .rules = rules});
        });
    } else {
        Inputs inputs{sources, read_record_options(flags)};
        answer_all(flags, layout, writer, [&](const Ask& ask) {
            while (std::optional<InputEntry> input = inputs.next()) ask_about(std::move(*input), quiet, ask);
        });
        writer.note(inputs.last_notices());
    }
    return writer.finish();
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
                "  merel probe --position \"d6 f4\" --moves\n"
                "  merel probe --sample 1000 --seed 7 --from 4v4 -o labelled.csv",
            .flags = with_rule_flags({
                {"file", "FILE...", "a file to read, as without the flag"},
                {"position", "TEXT...", position_flag.help},
                input_format_flag(),
                {"moves", "", "every move too, best first, and how many replies to a drawing move lose"},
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
