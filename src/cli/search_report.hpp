#pragma once

#include "terminal.hpp"

#include "motes/discover/search.hpp"

namespace motes::cli {

/// Tells standard error how a search goes: its progress, and which trials the scoring program failed on.
class SearchReport {
public:
    SearchReport(std::uint64_t trials, std::size_t keep);

    void add(const discover::Find& find);
    /// Wipes the progress bar, and sums up the failures.
    void finish();

    [[nodiscard]] std::uint64_t trials_done() const { return trials_.done; }

private:
    struct Counts {
        const char* noun;
        std::uint64_t total;
        std::uint64_t done = 0, failed = 0;
    };

    Counts trials_, confirmations_;
    std::optional<ProgressBar> bar_;
};

} // namespace motes::cli
