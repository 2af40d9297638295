#include "command_line.hpp"
#include "subcommands.hpp"

#include "motes/core/errors.hpp"

#include <cstdio>

namespace {

int fail(const char* message, int status) {
    std::fprintf(stderr, "motes: %s\n", message);
    return status;
}

} // namespace

int main(int argc, char** argv) {
    using namespace motes::cli;
    try {
        std::vector<std::unique_ptr<Subcommand>> subcommands;
        subcommands.push_back(make_window());
        subcommands.push_back(make_run());
        subcommands.push_back(make_render());
        subcommands.push_back(make_discover());
        subcommands.push_back(make_presets());
        subcommands.push_back(make_bench());
        subcommands.push_back(make_doctor());
        return dispatch(subcommands, argc, argv);
    } catch (const motes::InputError& error) {
        return fail(error.what(), 2);
    } catch (const std::bad_alloc&) {
        return fail("out of memory; try fewer particles or a smaller picture", 1);
    } catch (const std::exception& error) {
        return fail(error.what(), 1);
    }
}
