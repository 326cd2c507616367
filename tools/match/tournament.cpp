#include "tools/match/tournament.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <thread>

#include "tools/match/archive.hpp"
#include "tools/match/cpus.hpp"
#include "tools/match/engine_watch.hpp"
#include "tools/match/game_record.hpp"
#include "tools/match/last_positions.hpp"
#include "tools/match/result_table.hpp"

namespace merel::match {
namespace {

// The first line of fastchess's results says what was played, and shows both sides where they differ.
std::string describe_conditions(const Config& config, Referee& referee) {
    const auto both = [](const auto& describe) {
        return describe(0) == describe(1) ? describe(0) : describe(0) + " - " + describe(1);
    };
    const auto option = [&](std::string_view name, const std::string& unit) {
        return both([&](int player) {
            const std::string value = referee.engine(player).option_value(name);
            return value.empty() ? "NULL" : value + unit;
        });
    };
    std::string text =
        fmt::format("{}, {}, {}", both([&](int player) { return pace_text(config.players[player].pace); }),
                    option("Threads", "t"), option("Hash", "MB"));
    const OpeningSource& source = config.openings;
    if (!source.file.empty()) text += ", " + std::filesystem::path{source.file}.filename().string();
    if (const auto& recipe = source.recipe) {
        text += fmt::format(", {}{} openings", recipe->sharp ? "sharp" : "random", recipe->drawn ? " drawn" : "");
    }
    return text;
}

// Each worker is a thread with a referee, and takes the next game when it is free.
class Tournament {
public:
    Tournament(const Config& config, Console& console, const client::Interruption& interruption);
    bool run(const std::function<void(const std::string&)>& on_start);

private:
    struct Assignment {
        Fixture fixture;
        Game opening;
    };

    bool count(const Fixture& fixture, const GameResult& result);
    void restore(const Record& record);
    void try_engines(Referee& referee);
    void work(int worker, Referee& referee);
    std::optional<Assignment> next_assignment();
    void finish(const PlayedGame& played);

    const Config& config_;
    Console& console_;
    EngineWatch watch_;
    const Venue venue_;
    const Schedule schedule_;

    std::mutex assignment_mutex_;  // apart from the next, as generating an opening takes a while
    Openings openings_;
    std::set<std::int64_t> restored_;
    std::int64_t last_assigned_ = 0;
    bool warned_of_repeats_ = false;

    std::mutex result_mutex_;
    Scoreboard scoreboard_;
    Standings standings_;
    std::optional<Archive> archive_;
    std::optional<LastPositions> last_positions_;
    bool is_decided_ = false;
    bool is_cut_short_ = false;
    std::exception_ptr failure_;
};

Tournament::Tournament(const Config& config, Console& console, const client::Interruption& interruption)
    : config_(config),
      console_(console),
      watch_(config, console),
      venue_{config.players,
             config.rules,
             config.adjudication,
             config.seed,
             config.patience,
             interruption,
             [this](const Player& player) { return watch_.make_tap(player); },
             make_line_matcher(config.pgn_style.line_patterns)},
      schedule_(config.format, static_cast<int>(config.players.size())),
      openings_(config.openings, config.rules, config.seed, &interruption),
      scoreboard_(config.scoreboard) {
    openings_.set_reach(schedule_.meetings());
    for (const Player& player : config.players) standings_.enter(player.name);
}

// True if the game completes a pair.
bool Tournament::count(const Fixture& fixture, const GameResult& result) {
    standings_.add(result);
    return scoreboard_.unit == Unit::pair && standings_.pair_up(result, std::to_string(fixture.round));
}

void Tournament::restore(const Record& record) {
    const std::int64_t number = game_number_of(record);
    auto result = result_of(record);
    if (!result || number == 0 || !restored_.insert(number).second) return;
    // By the schedule, since a name that is not UTF-8 comes back from the file respelt.
    const Fixture fixture = schedule_.fixture(number);
    result->white = config_.players[fixture.white].name;
    result->black = config_.players[fixture.black].name;
    count(fixture, *result);
    if (last_positions_) last_positions_->expect(record.game.current());
}

// An engine that never starts is a mistake in the call, and should not cost it a whole match of forfeits.
void Tournament::try_engines(Referee& referee) {
    for (int player = 0; player < std::ssize(config_.players); ++player) {
        const std::string& name = config_.players[player].name;
        try {
            for (const std::string& warning : referee.engine(player).warnings()) {
                console_.warn(fmt::format("{} {}", name, warning));
            }
        } catch (const client::Fault& fault) {
            throw std::runtime_error{fmt::format("engine {} does not start: {}{}", name, fault.what(), fault.clues())};
        }
    }
}

std::optional<Tournament::Assignment> Tournament::next_assignment() {
    const std::lock_guard lock{assignment_mutex_};
    while (last_assigned_ < schedule_.size()) {
        const Fixture fixture = schedule_.fixture(++last_assigned_);
        if (restored_.erase(fixture.number) != 0 || !belongs_to(fixture, config_.shard)) continue;
        venue_.interruption.sleep({});
        Assignment assignment{fixture, openings_.at(fixture.opening)};
        const std::int64_t size = openings_.size().value_or(0);
        if (size > 1 && fixture.opening >= size && !std::exchange(warned_of_repeats_, true)) {
            console_.warn(fmt::format("all {} openings have been used, so they begin again", size));
        }
        return assignment;
    }
    return std::nullopt;
}

void Tournament::finish(const PlayedGame& played) {
    const std::lock_guard lock{result_mutex_};
    // A sequential test ends at its first crossing, so later games must not move the ratio back.
    if (is_decided_ || !archive_) return;
    const Record record = to_record(played, config_, archive_->run());
    archive_->add(record);
    const GameResult result = result_of(record).value_or(GameResult{});
    const bool completes_pair = count(played.fixture, result);
    if (last_positions_) last_positions_->add(played.game.current());
    watch_.comment_on(played);
    std::string text = fmt::format("Finished game {} ({} vs {}): {} {{{}}}\n", played.fixture.number, result.white,
                                   result.black, record.result, played.reason);

    is_decided_ = !scoreboard_.verdict(standings_).empty();
    if (is_decided_) venue_.interruption.request();
    if (!is_decided_ && standings_.games() < schedule_.size()) {
        const auto is_due = [](std::int64_t count, int interval) { return interval > 0 && count % interval == 0; };
        if (is_due(standings_.games(), config_.score_interval)) text += scoreboard_.score(standings_);
        if (scoreboard_.unit == Unit::pair ? completes_pair && is_due(standings_.pairs(), config_.rating_interval)
                                           : is_due(standings_.games(), config_.rating_interval)) {
            text += scoreboard_.ratings(standings_);
        }
        if (is_due(standings_.games(), config_.outcome_interval)) text += outcome_list(standings_.players());
    }
    console_.result(text);
}

void Tournament::work(int worker, Referee& referee) {
    try {
        if (!config_.cpus.empty()) bind_this_thread(config_.cpus[worker % config_.cpus.size()]);
        while (const auto assignment = next_assignment()) {
            const Fixture& fixture = assignment->fixture;
            console_.progress(fmt::format("Started game {} of {} ({} vs {})\n", fixture.number, schedule_.size(),
                                          config_.players[fixture.white].name, config_.players[fixture.black].name));
            finish(referee.play(fixture, assignment->opening));
            if (config_.wait.count() > 0) venue_.interruption.sleep(config_.wait);
        }
        referee.dismiss_engines();
    } catch (const client::Interrupted&) {
        const std::lock_guard lock{result_mutex_};
        is_cut_short_ = true;
    } catch (const std::exception&) {
        const std::lock_guard lock{result_mutex_};
        if (!failure_) failure_ = std::current_exception();
        venue_.interruption.request();
    }
}

bool Tournament::run(const std::function<void(const std::string&)>& on_start) {
    if (!config_.cpus.empty()) bind_this_thread(config_.cpus.front());
    Referee first_referee{venue_};
    try_engines(first_referee);
    scoreboard_.conditions = describe_conditions(config_, first_referee);
    LastPositions& last_positions = last_positions_.emplace(config_.epd);
    const Archive& archive = archive_.emplace(config_, identify(config_, openings_), console_,
                                              [this](const Record& game) { restore(game); });
    last_positions.catch_up();
    for (const OutputPath* const output : {&config_.pgn, &config_.epd}) {
        if (output->is_dated) console_.progress(fmt::format("Writing to {}\n", output->file));
    }
    if (!restored_.empty()) console_.progress(fmt::format("Resuming after {} games\n", restored_.size()));
    if (on_start) on_start(archive.run().match);

    is_decided_ = !scoreboard_.verdict(standings_).empty();
    if (!is_decided_) {
        std::vector<std::jthread> others;
        for (int worker = 1; worker < config_.concurrency; ++worker) {
            others.emplace_back([this, worker] {
                Referee referee{venue_};
                work(worker, referee);
            });
        }
        work(0, first_referee);
    }
    if (standings_.games() > 0) console_.result(scoreboard_.summary(standings_));
    if (failure_) std::rethrow_exception(failure_);
    return is_decided_ || !is_cut_short_;
}

}  // namespace

bool play_tournament(const Config& config, Console& console, const client::Interruption& interruption,
                     const std::function<void(const std::string&)>& on_start) {
    if (!config.log.file.empty())
        console.copy_to(config.log.file, config.log.append || config.resume, config.compresses_log);
    try {
        return Tournament{config, console, interruption}.run(on_start);
    } catch (const client::Interrupted&) {
        return false;
    }
}

}  // namespace merel::match
