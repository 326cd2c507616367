#include <fmt/format.h>

#include <filesystem>

#include "engine/platform/cores.hpp"
#include "engine/platform/thread.hpp"
#include "tools/match/archive.hpp"
#include "tools/match/match.hpp"
#include "tools/match/referee.hpp"
#include "tools/match/stored_game.hpp"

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
        fmt::format("{}, {}, {}", both([&](int player) { return limits_text(config.players[player].limits); }),
                    option("Threads", "t"), option("Hash", "MB"));
    const OpeningSource& source = config.openings;
    if (!source.file.empty()) text += ", " + std::filesystem::path{source.file}.filename().string();
    if (source.generated)
        text += fmt::format(", {}{} openings", source.sharp ? "sharp" : "random", source.drawn ? " drawn" : "");
    return text;
}

// An engine that never starts is a mistake in the call, and should not cost it a whole match of forfeits.
std::vector<EngineId> start_engines(const Config& config, Referee& referee, Console& console) {
    std::vector<EngineId> engines;
    for (const Player& player : config.players) {
        try {
            const client::Client& engine = referee.engine(static_cast<int>(engines.size()));
            warn_of_start(player, config.rules, engine, console);
            engines.push_back(identify(player, engine));
        } catch (const client::Fault& fault) {
            throw start_failure(player, fault);
        }
    }
    return engines;
}

// Each worker is a thread with a referee, and takes the next game when it is free.
class Tournament {
public:
    // Starts one process of each engine, and opens the files.
    Tournament(const Config& config, Console& console, const client::Interruption& interruption);

    [[nodiscard]] const std::string& resume_id() const { return archive_.resume_id(); }
    // False if it was interrupted.
    bool run();

private:
    bool count(const Fixture& fixture, const GameResult& result);
    std::optional<std::pair<Fixture, Game>> next_game();
    void finish(const Fixture& fixture, PlayedGame played);
    void work(int worker, Referee& referee);

    const Config& config_;
    Console& console_;
    const Schedule schedule_;
    MatchContext context_;
    Referee first_referee_{context_};

    std::mutex schedule_mutex_;  // apart from the next, as generating an opening takes a while
    Openings openings_;
    RestoredGames restored_;
    std::int64_t last_started_ = 0;
    bool warned_of_reuse_ = false;

    std::mutex result_mutex_;
    Scoreboard scoreboard_;
    Standings standings_;
    Archive archive_;
    bool is_decided_ = false;
    bool is_cut_short_ = false;
    std::exception_ptr failure_;
};

Tournament::Tournament(const Config& config, Console& console, const client::Interruption& interruption)
    : config_(config),
      console_(console),
      schedule_(config.schedule()),
      context_{config, console, interruption},
      openings_(config.openings, config.reading, config.seed, console, interruption),
      scoreboard_(config.scoreboard),
      archive_(config,
               {match_id(config, openings_), setup_id(config.players), start_engines(config, first_referee_, console)},
               console) {
    context_.run = archive_.run();
    scoreboard_.conditions = describe_conditions(config, first_referee_);
    for (const Player& player : config.players) standings_.enter(player.name).limits = limits_text(player.limits);
    restored_ = archive_.take_restored_games();
    for (const auto& [number, game] : restored_) {
        count(game.fixture, game.result);
        openings_.restore(game.fixture.opening, game.moves);
    }
    for (const OutputPath& output : {config.pgn, config.epd}) {
        if (output.is_dated) console.note(fmt::format("Writing to {}\n", output.file));
    }
    if (!restored_.empty()) console.note(fmt::format("Resuming after {} games\n", restored_.size()));
}

// False while the game waits for the other of its pair.
bool Tournament::count(const Fixture& fixture, const GameResult& result) {
    standings_.add(result);
    return scoreboard_.unit == Unit::game || standings_.pair_up(result, std::to_string(fixture.round));
}

// With its opening; none if all have been started.
std::optional<std::pair<Fixture, Game>> Tournament::next_game() {
    const std::lock_guard lock{schedule_mutex_};
    while (last_started_ < schedule_.size()) {
        const Fixture fixture = schedule_.fixture(++last_started_);
        if (restored_.erase(fixture.number) != 0 || !fixture.belongs_to(config_.shard)) continue;
        context_.interruption.sleep({});
        const Game opening = openings_.at(fixture.opening);
        const std::int64_t size = openings_.size().value_or(0);
        if (size > 1 && fixture.opening >= size && !std::exchange(warned_of_reuse_, true)) {
            console_.warn(fmt::format("all {} openings have been used, so they begin again", size));
        }
        return std::pair{fixture, opening};
    }
    return std::nullopt;
}

void Tournament::finish(const Fixture& fixture, PlayedGame played) {
    const std::lock_guard lock{result_mutex_};
    // A sequential test ends at its first crossing, so later games must not move the ratio back.
    if (is_decided_) return;
    openings_.spell_setup(played.record, config_.fen_format);
    archive_.add(played.record);
    const GameResult result = *result_of(played.record);
    const bool adds_to_ratings = count(fixture, result);
    std::string text = fmt::format("Finished game {} ({} vs {}): {} {{{}}}\n", fixture.number, result.white,
                                   result.black, played.record.result, played.reason);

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
        while (const auto next = next_game()) {
            const auto& [fixture, opening] = *next;
            console_.note(fmt::format("Started game {} of {} ({} vs {})\n", fixture.number, schedule_.size(),
                                      config_.players[fixture.white].name, config_.players[fixture.black].name));
            finish(fixture, referee.play(fixture, opening));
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

bool Tournament::run() {
    is_decided_ = scoreboard_.accepted_hypothesis(standings_).has_value();
    if (!is_decided_) {
        std::vector<platform::Thread> others;
        for (int worker = 1; worker < config_.concurrency; ++worker) {
            others.emplace_back([this, worker] {
                Referee referee{context_};
                work(worker, referee);
            });
        }
        work(0, first_referee_);
    }
    if (standings_.games() > 0) console_.result(scoreboard_.summary(standings_));
    if (failure_) std::rethrow_exception(failure_);
    return is_decided_ || !is_cut_short_;
}

}  // namespace

bool play_tournament(const Config& config, Console& console, const client::Interruption& interruption) {
    const TimePoint start = TimePoint::clock::now();
    if (!config.log.file.empty()) console.copy_to(open_log(config));
    if (!config.cpus.empty()) platform::bind_this_thread(config.cpus.front());
    Tournament tournament{config, console, interruption};
    const std::string how_to_resume = save_command(config, tournament.resume_id(), console);
    if (!tournament.run()) {
        console.note(fmt::format("Tournament was interrupted. {}\n", how_to_resume));
        return false;
    }
    console.result(fmt::format("Finished match\nTotal Time: {} (hours:minutes:seconds)\n",
                               duration_text(TimePoint::clock::now() - start)));
    return true;
}

}  // namespace merel::match
