#include "tools/accuracy/attempts.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>

namespace merel::accuracy {

std::vector<Attempt> attempt_all(const match::Player& player, const std::vector<Problem>& problems, const Rules& rules,
                                 int concurrency, Console& console) {
    std::vector<Attempt> attempts(problems.size());
    std::atomic<std::size_t> next{0};
    const auto start_engine = [&](bool warns) {
        try {
            auto engine = std::make_unique<client::Client>(player.engine, rules);
            if (warns) match::warn_of_start(player, rules, *engine, console);
            return engine;
        } catch (const client::Fault& fault) {
            throw match::start_failure(player, fault);
        }
    };
    const auto work = [&] {
        const match::Clocks clocks{player.limits, player.limits};
        std::unique_ptr<client::Client> engine;
        for (std::size_t index = next++; index < problems.size(); index = next++) {
            if (!engine) engine = start_engine(index == 0);
            const Game game{rules, problems[index].setup};
            try {
                engine->new_game();
                const client::Answer answer = engine->play(game, clocks.allowance(game.position().side()));
                attempts[index] = {.move = answer.move, .elapsed = answer.elapsed};
            } catch (const client::Fault& fault) {
                attempts[index].fault = fault.what() + fault.clues();
                engine.reset();
            }
            if (player.restarts) engine.reset();
        }
        if (engine) engine->quit();
    };
    std::vector<std::future<void>> workers(concurrency);
    for (auto& worker : workers) worker = std::async(std::launch::async, work);
    for (auto& worker : workers) worker.get();
    return attempts;
}

bool is_error(const Problem& problem, const Attempt& attempt) {
    return std::find(problem.good.begin(), problem.good.end(), attempt.move) == problem.good.end();
}

std::vector<PhaseScore> score_by_phase(const std::vector<Problem>& problems, const std::vector<Attempt>& attempts) {
    std::vector<PhaseScore> scores{{"all"}, {"placing"}, {"sliding"}, {"flying"}};
    std::map<std::string, std::size_t> places;
    for (std::size_t place = 1; place < scores.size(); ++place) places[scores[place].phase] = place;
    for (std::size_t i = 0; i < problems.size(); ++i) {
        const auto [own, is_new] = places.try_emplace(problems[i].phase, scores.size());
        if (is_new) scores.push_back({problems[i].phase});
        for (PhaseScore* const score : {&scores.front(), &scores[own->second]}) {
            ++score->positions;
            score->errors += is_error(problems[i], attempts[i]) ? 1 : 0;
            score->time += attempts[i].elapsed;
        }
    }
    std::erase_if(scores, [](const PhaseScore& score) { return score.positions == 0; });
    return scores;
}

}  // namespace merel::accuracy
