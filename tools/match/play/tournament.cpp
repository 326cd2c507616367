#include "tools/match/play/tournament.hpp"

#include <fmt/format.h>

#include <atomic>
#include <filesystem>
#include <set>

#include "engine/platform/cores.hpp"
#include "engine/platform/thread.hpp"
#include "tools/cli/console.hpp"
#include "tools/match/archive/archive.hpp"
#include "tools/match/archive/files.hpp"
#include "tools/match/archive/stored_game.hpp"
#include "tools/match/play/referee.hpp"
#include "tools/match/settings/config.hpp"
#include "tools/match/statistics/scoreboard.hpp"

namespace merel::match {
namespace {

// Tells an engine's author what the engine does: its dialogue, its latency, its last words and its illegal lines.
class EngineWatch {
public:
    EngineWatch(const Config& config, Console& console) : config_(config), console_(console) {}

    // For an engine that is about to start; empty if nobody listens. Any thread may call it.
    [[nodiscard]] client::Tap make_tap(const Player& player);
    // One thread at a time.
    void comment_on(const PlayedGame& played);

private:
    const Config& config_;
    Console& console_;
    const TimePoint start_ = TimePoint::clock::now();
    std::atomic<int> engines_started_{0};
    std::set<int> warned_of_pv_;
};

client::Tap EngineWatch::make_tap(const Player& player) {
    if (!config_.logs_engines && !config_.shows_dialogue) return {};
    return [this, name = fmt::format("{}({})", player.name, ++engines_started_)](bool sent, std::string_view line) {
        const std::chrono::duration<double> time = TimePoint::clock::now() - start_;
        // The layouts are cutechess-cli's and fastchess's. What is printed goes to the log as well.
        if (config_.shows_dialogue) {
            console_.result(fmt::format("{:.0f} {}{}: {}\n", 1000 * time.count(), sent ? '>' : '<', name, line));
        } else {
            console_.log(fmt::format("[{:.6f}] {} {} {}\n", time.count(), name, sent ? "<---" : "--->", line));
        }
    };
}

void EngineWatch::comment_on(const PlayedGame& played) {
    const auto player_of = [&](Side side) { return side == Side::white ? played.fixture.white : played.fixture.black; };
    const auto name_of = [&](Side side) -> const std::string& { return config_.players[player_of(side)].name; };
    const std::size_t book_plies = played.game.moves().size() - played.turns.size();
    for (std::size_t i = 0; config_.shows_latency && i < played.turns.size(); ++i) {
        const client::Answer& answer = played.turns[i].answer;
        const std::int64_t elapsed = std::chrono::floor<Milliseconds>(answer.elapsed).count();
        const std::int64_t reported = std::max<std::int64_t>(answer.info.time_ms, 0);
        console_.note(fmt::format("Engine {} latency: {}ms (elapsed: {}, reported: {})\n",
                                  name_of(played.game.history()[book_plies + i].position.side()), elapsed - reported,
                                  elapsed, reported));
    }
    for (const Side side : {Side::white, Side::black}) {
        const std::string& complaint = played.illegal_pvs[index_of(side)];
        if (complaint.empty() || !warned_of_pv_.insert(player_of(side)).second) continue;
        console_.warn(fmt::format("illegal pv from {} in game {} (only the first is shown): {}", name_of(side),
                                  played.fixture.number, complaint));
    }
    if (played.winner && !played.clues.empty()) {
        console_.warn(fmt::format("{} failed in game {}: {}{}", name_of(other(*played.winner)), played.fixture.number,
                                  played.reason, played.clues));
    }
}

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
        fmt::format("{}, {}, {}", both([&](int player) { return limits_text(config.players[player].limits); }),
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
    void restore(const RestoredGame& game);
    void try_engines(Referee& referee);
    void work(int worker, Referee& referee);
    std::optional<Assignment> next_assignment();
    void finish(const PlayedGame& played);

    const Config& config_;
    Console& console_;
    EngineWatch watch_;
    MatchContext context_;
    const Schedule schedule_;

    std::mutex assignment_mutex_;  // apart from the next, as generating an opening takes a while
    Openings openings_;
    std::set<std::int64_t> restored_;
    std::int64_t last_assigned_ = 0;
    bool warned_of_reuse_ = false;

    std::mutex result_mutex_;
    Scoreboard scoreboard_;
    Standings standings_;
    std::optional<Archive> archive_;
    LastPositions last_positions_;
    bool is_decided_ = false;
    bool is_cut_short_ = false;
    std::exception_ptr failure_;
};

Tournament::Tournament(const Config& config, Console& console, const client::Interruption& interruption)
    : config_(config),
      console_(console),
      watch_(config, console),
      context_{config, interruption, [this](const Player& player) { return watch_.make_tap(player); },
               make_line_matcher(config.pgn_style.line_patterns)},
      schedule_(config.format, static_cast<int>(config.players.size())),
      openings_(config.openings, config.reading, config.seed, &interruption),
      scoreboard_(config.scoreboard),
      last_positions_(config.epd) {
    console_.note(openings_.notices());
    for (const Player& player : config.players) standings_.enter(player.name);
}

// False while the game waits for the other of its pair.
bool Tournament::count(const Fixture& fixture, const GameResult& result) {
    standings_.add(result);
    return scoreboard_.unit == Unit::game || standings_.pair_up(result, std::to_string(fixture.round));
}

void Tournament::restore(const RestoredGame& game) {
    if (!restored_.insert(game.fixture.number).second) return;
    count(game.fixture, game.result);
    openings_.restore(game.fixture.opening, game.moves);
    last_positions_.expect(game.last);
}

// An engine that never starts is a mistake in the call, and should not cost it a whole match of forfeits.
void Tournament::try_engines(Referee& referee) {
    std::vector<EngineId> engines;
    for (const Player& player : config_.players) {
        try {
            const client::Client& engine = referee.engine(static_cast<int>(engines.size()));
            warn_of_start(player, config_.rules, engine, console_);
            engines.push_back(identify(player, engine));
        } catch (const client::Fault& fault) {
            throw start_failure(player, fault);
        }
    }
    context_.engines = std::move(engines);
}

std::optional<Tournament::Assignment> Tournament::next_assignment() {
    const std::lock_guard lock{assignment_mutex_};
    while (last_assigned_ < schedule_.size()) {
        const Fixture fixture = schedule_.fixture(++last_assigned_);
        if (restored_.erase(fixture.number) != 0 || !belongs_to(fixture, config_.shard)) continue;
        context_.interruption.sleep({});
        Assignment assignment{fixture, openings_.at(fixture.opening)};
        const std::int64_t size = openings_.size().value_or(0);
        if (size > 1 && fixture.opening >= size && !std::exchange(warned_of_reuse_, true)) {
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
    Record record = to_record(played, config_, archive_->run());
    openings_.spell_setup(record, config_.fen_format);
    archive_->add(record);
    const GameResult result = result_of(record).value_or(GameResult{});
    const bool adds_to_ratings = count(played.fixture, result);
    last_positions_.add(played.game.current());
    watch_.comment_on(played);
    std::string text = fmt::format("Finished game {} ({} vs {}): {} {{{}}}\n", played.fixture.number, result.white,
                                   result.black, record.result, played.reason);

    is_decided_ = scoreboard_.accepted_hypothesis(standings_).has_value();
    if (is_decided_) context_.interruption.request();
    if (!is_decided_ && standings_.games() < schedule_.size()) {
        const auto is_due = [](std::int64_t count, int interval) { return interval > 0 && count % interval == 0; };
        if (is_due(standings_.games(), config_.score_interval)) text += scoreboard_.score(standings_);
        if (adds_to_ratings && is_due(standings_.count(scoreboard_.unit), config_.rating_interval))
            text += scoreboard_.ratings(standings_);
        if (is_due(standings_.games(), config_.outcome_interval)) text += outcome_list(standings_.players());
    }
    console_.result(text);
}

void Tournament::work(int worker, Referee& referee) {
    try {
        if (!config_.cpus.empty()) platform::bind_this_thread(config_.cpus[worker % config_.cpus.size()]);
        while (const auto assignment = next_assignment()) {
            const Fixture& fixture = assignment->fixture;
            console_.note(fmt::format("Started game {} of {} ({} vs {})\n", fixture.number, schedule_.size(),
                                      config_.players[fixture.white].name, config_.players[fixture.black].name));
            finish(referee.play(fixture, assignment->opening));
            if (config_.wait.count() > 0) context_.interruption.sleep(config_.wait);
        }
        referee.dismiss_engines();
    } catch (const client::Interrupted&) {
        const std::lock_guard lock{result_mutex_};
        is_cut_short_ = true;
    } catch (const std::exception&) {
        const std::lock_guard lock{result_mutex_};
        if (!failure_) failure_ = std::current_exception();
        context_.interruption.request();
    }
}

bool Tournament::run(const std::function<void(const std::string&)>& on_start) {
    if (!config_.cpus.empty()) platform::bind_this_thread(config_.cpus.front());
    Referee first_referee{context_};
    try_engines(first_referee);
    scoreboard_.conditions = describe_conditions(config_, first_referee);
    Archive& archive = archive_.emplace(
        config_, Identity{match_id(config_, openings_), setup_id(config_.players), context_.engines}, console_);
    for (const RestoredGame& game : archive.take_restored_games()) restore(game);
    last_positions_.catch_up();
    for (const OutputPath* const output : {&config_.pgn, &config_.epd}) {
        if (output->is_dated) console_.note(fmt::format("Writing to {}\n", output->file));
    }
    if (!restored_.empty()) console_.note(fmt::format("Resuming after {} games\n", restored_.size()));
    if (on_start) on_start(archive.resume_id());

    is_decided_ = scoreboard_.accepted_hypothesis(standings_).has_value();
    if (!is_decided_) {
        std::vector<platform::Thread> others;
        for (int worker = 1; worker < config_.concurrency; ++worker) {
            others.emplace_back([this, worker] {
                Referee referee{context_};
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
    if (!config.log.file.empty()) {
        const auto log =
            std::make_shared<LogFile>(config.log.file, config.log.append || config.resume, config.compresses_log);
        console.copy_to([log](std::string_view lines) { log->write(lines); });
    }
    try {
        return Tournament{config, console, interruption}.run(on_start);
    } catch (const client::Interrupted&) {
        return false;
    }
}

}  // namespace merel::match
