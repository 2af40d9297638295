#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace motes::ui {

/// For tests that drive the real window. If MOTES_PROBE names a file, every frame writes to it where the controls are
/// and what the program holds, as lines of a name, a tab and a value.
class Probe {
public:
    Probe();

    [[nodiscard]] bool is_on() const { return !file_.empty(); }
    void report(std::string_view name, std::string_view value);
    void write();

private:
    std::filesystem::path file_;
    std::string lines_;
};

} // namespace motes::ui
