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
    Counts& counts = find.is_confirmation ? confirmations_ : trials_;
    if (find.outcome == discover::Outcome::scoring_failed && ++counts.failed == 1) {
        bar_.reset();
        io::print_message(fmt::format("the scoring program failed on {}trial {}: {}",
                                      find.is_confirmation ? "the confirmation of " : "", find.trial, find.failure));
    }
    if (!bar_) bar_.emplace(counts.total, fmt::format("{}s", counts.noun));
    bar_->show(++counts.done);
    if (!find.is_confirmation && counts.done == counts.total) bar_.emplace(confirmations_.total, "confirmations");
}

void SearchReport::finish() {
    bar_.reset();
    for (const Counts& counts : {trials_, confirmations_})
        if (counts.failed > 0)
            io::print_message(fmt::format("the scoring program failed on {} of {}; {}s.csv says why", counts.failed,
                                          io::counted(counts.done, counts.noun), counts.noun));
}

} // namespace motes::cli
