#pragma once

#include <string>

namespace motes::test {

/// Drops files on a window as a file manager does, by the XDND protocol. `uris` are lines that end in "\r\n". Returns
/// whether the window took them.
bool drop_on(const std::string& display, unsigned long window, const std::string& uris);

} // namespace motes::test
