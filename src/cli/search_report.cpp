#include "search_report.hpp"

#include "motes/io/console.hpp"
#include "motes/io/text.hpp"

#include <fmt/format.h>

namespace motes::cli {

SearchReport::SearchReport(std::uint64_t trials, std::size_t keep)
    : trials_{"trial", trials},
      confirmations_{"confirmation", std::min<std::uint64_t>(trials, discover::confirmations_per_winner * keep)} {
    bar_.emplace(trials, "trials");
}

void SearchReport::add(const discover::Find& find) {
    Stage& stage = find.is_confirmation ? confirmations_ : trials_;
    if (find.outcome == discover::Outcome::scoring_failed && ++stage.failed == 1) {
        bar_.reset();
        io::print_message(fmt::format("the scoring program failed on {}trial {}: {}",
                                      find.is_confirmation ? "the confirmation of " : "", find.trial, find.failure));
    }
    if (!bar_) bar_.emplace(stage.total, fmt::format("{}s", stage.noun));
    bar_->show(++stage.done);
    if (!find.is_confirmation && stage.done == stage.total) bar_.emplace(confirmations_.total, "confirmations");
}

void SearchReport::finish() {
    bar_.reset();
    for (const Stage& stage : {trials_, confirmations_})
        if (stage.failed > 0)
            io::print_message(fmt::format("the scoring program failed on {} of {}; {}s.csv says why", stage.failed,
                                          io::counted(stage.done, stage.noun), stage.noun));
}

} // namespace motes::cli
