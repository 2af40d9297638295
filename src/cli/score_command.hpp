#pragma once

#include "motes/discover/scorer.hpp"

#include <filesystem>

namespace motes::cli {

/// A user's program that is given a saved world and prints its score.
class ScoreCommand {
public:
    /// Makes a temporary folder for the worlds. `timeout` is in seconds.
    ScoreCommand(std::string program, double timeout);
    ScoreCommand(const ScoreCommand&) = delete;
    ScoreCommand& operator=(const ScoreCommand&) = delete;
    ~ScoreCommand();

    /// As a discover::Scorer. Throws InputError if the program cannot be started and never has been.
    double score(const discover::Find& find, const CancelFlag& cancel);

private:
    std::string program_;
    double timeout_;
    std::filesystem::path folder_;
    std::atomic<bool> has_started_{false};
};

} // namespace motes::cli
