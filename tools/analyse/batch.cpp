#include "tools/analyse/batch.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <utility>

#include "protocol/record/pgn_writer.hpp"
#include "protocol/session/table_folder.hpp"
#include "tools/analyse/review_writer.hpp"

namespace merel::analyse {
namespace {

// Cuts the entry down to what is asked for. None if it is a bad one, or becomes one.
std::optional<AnalysisRequest> prepare_entry(Entry& entry, const Batch& batch) {
    if (!entry.record) return std::nullopt;
    Record& record = *entry.record;
    Game& game = record.game;
    set_fen_format(record, batch.fen_format);
    Move next_turn;
    if (!game.moves().empty() && (entry.is_position || batch.ply || batch.format.shows_one_position)) {
        const std::size_t ply = batch.ply.value_or(game.moves().size());
        if (ply > game.moves().size()) {
            entry.record = Error{fmt::format("--ply {} is past the game's end, at {}", ply, game.moves().size())};
            return std::nullopt;
        }
        if (batch.format.shows_one_position && ply < game.moves().size()) next_turn = game.moves()[ply];
        while (game.moves().size() > ply) game.undo();
        entry.is_position = true;
        record.result = "*";
    }
    return AnalysisRequest{game, is_morabaraba(record), entry.is_position, next_turn};
}

Progress progress_after(const InputEntry& input, const Progress& before) {
    const Entry& entry = input.entry;
    const std::string text = fmt::format("{}:{} {} {}", input.file, entry.line, entry.is_position,
                                         entry.record ? to_pgn(*entry.record) : entry.record.error().message);
    return {input.number, XXH64(text.data(), text.size(), before.input_hash)};
}

class BatchRun {
public:
    BatchRun(Batch batch, ResumableOutput& output)
        : batch_(std::move(batch)),
          range_(entries_of(batch_.shard, batch_.sources, batch_.read_options, !batch_.ply)),
          inputs_(std::move(batch_.sources), batch_.read_options),
          output_(output),
          writer_(batch_.format, output, batch_.quiet),
          tables_(batch_.tables),
          progress_{.input_hash = XXH64(&range_, sizeof range_, 0)},
          analyser_(batch_.settings, tables_, [this](std::size_t positions) { writer_.show_progress(positions); }) {}

    std::size_t run() {
        std::size_t entries = 0;
        bool shows_all = true;
        while (std::optional<InputEntry> input = inputs_.next()) {
            entries = input->number;
            if (entries < batch_.entry) continue;
            shows_all = !batch_.format.shows_one_position || preceding_ <= Preceding::refusals;
            if (shows_all) take(std::move(*input));
            if (!shows_all || batch_.entry) break;
        }
        analyser_.finish();
        if (entries < output_.resumed().entries) refuse_input();
        if (is_last_shard()) writer_.note(inputs_.last_notices());
        if (entries < batch_.entry) {
            throw std::runtime_error{fmt::format("there is no entry {}: the input has {}", *batch_.entry, entries)};
        }
        if (!shows_all) {
            writer_.note(fmt::format("merel: {} shows one entry, and the input has more; choose with --entry\n",
                                     batch_.format.name));
        }
        close_output();
        writer_.show_summary();
        return writer_.refused();
    }

private:
    [[nodiscard]] bool is_last_shard() const { return batch_.shard.number == batch_.shard.count; }

    [[noreturn]] void refuse_input() const {
        output_.refuse(batch_.shard.count > 1 ? std::string{"other input"}
                                              : fmt::format("other input, up to entry {}", output_.resumed().entries));
    }

    void take(InputEntry input) {
        std::optional<AnalysisRequest> request = prepare_entry(input.entry, batch_);
        const Preceding preceding = preceding_;
        preceding_ = !request          ? std::max(preceding, Preceding::refusals)
                     : input.is_game() ? Preceding::game
                                       : Preceding::position;
        const Progress& resumed = output_.resumed();
        if (!output_.path().empty()) progress_ = progress_after(input, progress_);
        if (input.number == resumed.entries && progress_ != resumed) refuse_input();
        if (input.number < range_.first || input.number >= range_.end) return;
        if (input.number <= resumed.entries) return writer_.count_resumed(input);
        analyser_.add(std::move(request), [this, input = std::move(input), preceding,
                                           progress = progress_](std::vector<Finding> findings) mutable {
            for (const TableProblem& problem : tables_.take_problems())
                writer_.note("merel: " + to_text(problem) + "\n");
            writer_.show(std::move(input), std::move(findings), preceding, progress);
        });
    }

    void close_output() {
        const bool is_shard = batch_.shard.count > 1;
        if (preceding_ > Preceding::refusals) {
            const bool has_ending = is_last_shard() && batch_.format.ending != nullptr;
            return output_.commit(has_ending ? batch_.format.ending() : "", is_shard);
        }
        if (std::error_code unknown; std::filesystem::is_regular_file(output_.path(), unknown)) {
            writer_.note(fmt::format("merel: nothing was analysed, so {} is left as it was\n", output_.path()));
        } else if (batch_.format.render_refusal != nullptr) {
            return output_.commit("", is_shard);
        }
        output_.discard();
    }

    Batch batch_;
    EntryRange range_;
    Inputs inputs_;
    ResumableOutput& output_;
    ReviewWriter writer_;
    tables::TablebaseCache tables_;
    // These two count all that has been read, whichever run or shard writes it.
    Preceding preceding_ = Preceding::nothing;
    Progress progress_;
    ParallelAnalyser analyser_;
};

}  // namespace

std::size_t run_batch(Batch batch, ResumableOutput& output) { return BatchRun{std::move(batch), output}.run(); }

}  // namespace merel::analyse
