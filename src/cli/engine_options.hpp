#pragma once

#include "subcommand.hpp"

#include "motes/core/engine.hpp"
#include "motes/gl/context.hpp"

namespace motes::cli {

Option threads_option(std::optional<std::uint64_t>& threads);

/// --engine and --threads. It must outlive the engines and whatever else uses its context.
class EngineOptions {
public:
    explicit EngineOptions(std::string default_engine = "cpu") : engine_(std::move(default_engine)) {}

    void declare(std::vector<Option>& options);
    [[nodiscard]] EngineChoice choice() const;
    /// 0 for every core.
    [[nodiscard]] int threads() const { return static_cast<int>(threads_.value_or(0)); }

    /// Makes the windowless context, current on this thread, unless there is one already.
    void require_context();
    /// Settles `auto`, saying why if it takes the CPU. For the GPU it makes the context, or throws.
    bool takes_gpu();
    std::unique_ptr<Engine> make_engine();

private:
    std::string engine_;
    std::optional<std::uint64_t> threads_;
    std::unique_ptr<gl::Context> context_;
};

} // namespace motes::cli
