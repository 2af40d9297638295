#pragma once

#include <string>
#include <string_view>

namespace motes::io {

/// A cell of a table that Motes writes, quoted as RFC 4180 asks. Text that a spreadsheet would take for a formula
/// begins with an apostrophe.
std::string csv_cell(std::string_view text);

} // namespace motes::io
