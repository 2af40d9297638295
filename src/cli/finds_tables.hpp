#pragma once

#include "motes/discover/trial.hpp"

// The rows of a search's CSV files, each with its line end.
namespace motes::cli {

std::string trials_header();
std::string trial_row(const discover::Find& find);

std::string finds_header();
std::string find_row(std::size_t rank, std::string_view file, const discover::Find& find);

} // namespace motes::cli
