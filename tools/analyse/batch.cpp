#include "tools/analyse/batch.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <fstream>
#include <iostream>
#include <limits>
#include <utility>

#include "protocol/explain/rows.hpp"
#include "protocol/explain/wording.hpp"
#include "protocol/record/pgn_writer.hpp"
#include "tools/analyse/formats/formats.hpp"
#include "tools/cli/common_flags.hpp"
#include "tools/cli/run_log.hpp"

namespace merel::analyse {
namespace {

// By their numbers in the whole input.
struct EntryRange {
    std::size_t first = 1;
    std::size_t end = std::numeric_limits<std::size_t>::max();
};

void hold_in_memory(Source& source) {
    const auto read_all = [](std::istream& stream) { return std::string{std::istreambuf_iterator<char>{stream}, {}}; };
    if (source.text) return;
    if (source.name == "-") {
        source.text = read_all(std::cin);
    } else if (std::error_code unknown; std::filesystem::is_other(source.name, unknown)) {
        if (std::ifstream pipe{std::filesystem::path{source.name}, std::ios::binary}) source.text = read_all(pipe);
    }
}

// The shards get about as many positions each. This reads the whole input, so what cannot be read twice is left in the
// text of its source.
EntryRange entries_of_shard(Batch& batch) {
    const Shard& shard = batch.shard;
    if (shard.count == 1) return {};
    std::ranges::for_each(batch.sources, hold_in_memory);
    std::vector<std::uint64_t> positions_before;  // each entry
    std::uint64_t positions = 0;
    Inputs inputs{batch.sources, batch.read_options};
    while (const std::optional<InputEntry> input = inputs.next()) {
        positions_before.push_back(positions);
        positions += !batch.ply && input->is_game() ? input->entry.record->game.moves().size() : 1;
    }
    const auto first_after = [&](int shards) -> std::size_t {
        const std::uint64_t share = (positions * shards + shard.count - 1) / shard.count;
        return std::ranges::lower_bound(positions_before, share) - positions_before.begin() + 1;
    };
    return {first_after(shard.number - 1), first_after(shard.number)};
}

// Cuts the entry down to what is asked for. That may make it a bad one, which has no positions.
AnalysisRequest prepare_entry(Entry& entry, const Batch& batch) {
    if (!entry.record) return {};
    Record& record = *entry.record;
    set_fen_format(record, batch.fen_format);
    AnalysisRequest request{record.game};
    const std::size_t turns = record.game.moves().size();
    const bool is_picture = batch.format == Format::svg;
    if (!entry.is_position && !batch.ply && !is_picture) return request;

    const std::size_t ply = turns == 0 ? 0 : batch.ply.value_or(turns);
    if (ply > turns) {
        entry.record = Error{fmt::format("--ply {} is past the game's end, at {}", ply, turns)};
        return {};
    }
    if (turns > 0) record.result = "*";
    entry.is_position = true;
    take_back_to(record.game, ply);
    // A picture also judges the turn that was played there.
    take_back_to(request.game, is_picture ? ply + 1 : ply);
    request.first = ply;
    request.end = ply + 1;
    return request;
}

Progress progress_after(const InputEntry& input, const Progress& before) {
    const Entry& entry = input.entry;
    const std::string text = fmt::format("{}:{} {} {}", input.file, entry.line, entry.is_position,
                                         entry.record ? to_pgn(*entry.record) : entry.record.error().message);
    return {input.number, XXH64(text.data(), text.size(), before.input_hash)};
}

std::string render(Format format, const Review& review, Preceding preceding) {
    switch (format) {
        case Format::table: return to_table(review, preceding);
        case Format::jsonl: return review_rows(review, RowFormat::jsonl);
        case Format::csv: return review_rows(review, RowFormat::csv);
        case Format::pgn: return to_annotated_pgn(review);
        case Format::svg: return to_picture(review);
        case Format::html: return to_html(review, preceding);
    }
    return {};
}

class BatchRun {
public:
    BatchRun(const Flags& flags, Batch batch, ResumableOutput& output)
        : batch_(std::move(batch)),
          range_(entries_of_shard(batch_)),
          output_(output),
          tables_(read_tables(flags)),
          log_(flags, tables_, [this] { output_.flush(); }),
          progress_{.input_hash = XXH64(&range_, sizeof range_, 0)},
          analyser_(batch_.settings, tables_, [this](std::size_t positions) { log_.catch_up(positions); }) {}

    int run() {
        Inputs inputs{std::move(batch_.sources), batch_.read_options};
        std::size_t entries = 0;
        bool shows_all = true;
        while (std::optional<InputEntry> input = inputs.next()) {
            entries = input->number;
            if (entries < batch_.entry) continue;
            shows_all = batch_.format != Format::svg || preceding_ <= Preceding::refusals;
            if (shows_all) take(std::move(*input));
            if (!shows_all || batch_.entry) break;
        }
        analyser_.finish();
        if (entries < output_.resumed().entries) refuse_input();
        if (is_last_shard()) log_.note(inputs.last_notices());
        if (entries < batch_.entry) {
            throw std::runtime_error{fmt::format("there is no entry {}: the input has {}", *batch_.entry, entries)};
        }
        if (!shows_all) log_.note("merel: svg shows one entry, and the input has more; choose with --entry\n");
        close_output();
        summarise();
        return log_.exit_status();
    }

private:
    [[nodiscard]] bool is_last_shard() const { return batch_.shard.number == batch_.shard.count; }
    // Only these formats have a place for a bad entry.
    [[nodiscard]] bool has_rows() const { return batch_.format == Format::jsonl || batch_.format == Format::csv; }

    [[noreturn]] void refuse_input() const {
        output_.refuse(batch_.shard.count > 1 ? std::string{"other input"}
                                              : fmt::format("other input, up to entry {}", output_.resumed().entries));
    }

    void take(InputEntry input) {
        AnalysisRequest request = prepare_entry(input.entry, batch_);
        const Preceding preceding = preceding_;
        preceding_ = !input.entry.record ? std::max(preceding, Preceding::refusals)
                     : input.is_game()   ? Preceding::game
                                         : Preceding::position;
        const Progress& resumed = output_.resumed();
        if (!output_.path().empty()) progress_ = progress_after(input, progress_);
        if (input.number == resumed.entries && progress_ != resumed) refuse_input();
        if (input.number < range_.first || input.number >= range_.end) return;
        if (input.number <= resumed.entries) {
            ++kept_;
            if (!input.entry.record) log_.note_entry(input);
            return;
        }
        analyser_.add(std::move(request), [this, input = std::move(input), preceding,
                                           progress = progress_](std::vector<Finding> findings) mutable {
            log_.note_entry(input);
            log_.begin_results();
            const bool has_heading = batch_.format == Format::csv && preceding == Preceding::nothing;
            const std::string text = text_of(std::move(input), std::move(findings), preceding);
            if (!text.empty()) output_.write(has_heading ? review_csv_heading() + text : text, progress);
        });
    }

    std::string text_of(InputEntry input, std::vector<Finding> findings, Preceding preceding) {
        Entry& entry = input.entry;
        Origin origin{input.file, entry.line, input.number};
        if (!entry.record) {
            const RowFormat format = batch_.format == Format::csv ? RowFormat::csv : RowFormat::jsonl;
            return has_rows() ? refusal_row(origin, entry.record.error().message, format) : "";
        }
        const Review review{std::move(*entry.record), std::move(findings), !entry.is_position, std::move(origin)};
        if (review.is_game && !review.is_exact()) estimated_ = review.record.game.rules();
        games_ += review.is_game ? 1 : 0;
        exact_ +=
            std::ranges::count_if(review.findings, [](const Finding& one) { return !one.outcome && one.is_exact(); });
        return render(batch_.format, review, preceding);
    }

    void close_output() {
        std::error_code unknown;
        const bool has_results = preceding_ > Preceding::refusals;
        const bool spares_file = !has_results && std::filesystem::is_regular_file(output_.path(), unknown);
        if (spares_file)
            log_.note(fmt::format("merel: nothing was analysed, so {} is left as it was\n", output_.path()));
        if (spares_file || (!has_results && !has_rows())) return output_.discard();
        output_.commit(batch_.format == Format::html && is_last_shard() ? html_ending() : "", batch_.shard.count > 1);
    }

    void summarise() {
        std::string details = games_ > 0 ? " (" + counted(games_, "game") + ")" : "";
        if (exact_ > 0) details += fmt::format("; {} exact, from the tables", exact_);
        if (kept_ > 0) details += "; kept " + counted(kept_, "entry", "entries") + " of an earlier run";
        log_.remark("Analysed " + log_.tally(details) + ".\n");
        // The table has just said so itself.
        if (estimated_ && batch_.format != Format::table) {
            log_.remark("Some judgements are estimates. " + solve_advice(*estimated_) + "\n");
        }
    }

    Batch batch_;
    EntryRange range_;
    ResumableOutput& output_;
    tables::TablebaseCache tables_;
    RunLog log_;
    // These two count all that has been read, whichever run or shard writes it.
    Preceding preceding_ = Preceding::nothing;
    Progress progress_;
    std::size_t kept_ = 0;  // entries
    std::size_t games_ = 0;
    std::size_t exact_ = 0;           // positions
    std::optional<Rules> estimated_;  // those of a game that tables could have judged exactly
    ParallelAnalyser analyser_;
};

}  // namespace

int run_batch(const Flags& flags, Batch batch, ResumableOutput& output) {
    return BatchRun{flags, std::move(batch), output}.run();
}

}  // namespace merel::analyse
