#include "status.hpp"

#include "device.hpp"

#include "motes/core/assert.hpp"

#include <algorithm>
#include <cstring>

namespace motes::gpu {
namespace {

using DemandWords = std::array<std::uint32_t, sizeof(Demand) / word>;

/// With room to grow.
Demand padded(Demand demand) {
    const auto pad = [](std::uint32_t& number, std::uint32_t spare) { number += number / 4 + spare; };
    pad(demand.unfinished_blocks, 16);
    pad(demand.largest_cell, 256);
    pad(demand.large_contacts, 256);
    for (std::uint32_t& tiles : demand.dense_tiles) pad(tiles, 16);
    for (std::uint32_t& tiles : demand.most_tiles) pad(tiles, 1);
    return demand;
}

bool covers(const Demand& guess, const Demand& demand) {
    return std::ranges::equal(std::bit_cast<DemandWords>(guess), std::bit_cast<DemandWords>(demand),
                              std::greater_equal());
}

} // namespace

void Demands::begin(bool guesses) {
    guesses_ = guesses;
    guessed_.clear();
    status_.clear(sizeof(Status));
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, status_binding, status_.name());
}

void Demands::reset() const {
    status_.copy_from(status_, offsetof(Status, demand), word, offsetof(Status, resumed_blocks));
    status_.clear(sizeof(Demand), offsetof(Status, demand));
    status_.clear(word, offsetof(Status, large_count));
}

Demand Demands::get(Stage stage, std::size_t pass) {
    const Key key{stage, pass};
    if (!guesses_) {
        device_.download(status_, std::as_writable_bytes(std::span(&last_[key], 1)), offsetof(Status, demand));
        return last_[key];
    }
    // One pass more than the last step took is guessed at, and no more.
    const bool is_past_end = pass > 0 && last_[{stage, pass - 1}].unfinished_blocks == 0;
    const Demand guess = is_past_end ? Demand{} : padded(last_[key]);
    if (guessed_.size() < log_length)
        log_.copy_from(status_, offsetof(Status, demand), sizeof(Demand),
                       sizeof(Status) + guessed_.size() * sizeof(Demand));
    guessed_.emplace_back(key, guess);
    return guess;
}

std::optional<Status> Demands::finish() {
    const std::size_t logged = std::min(guessed_.size(), log_length);
    std::vector<std::byte> bytes(sizeof(Status) + logged * sizeof(Demand));
    log_.copy_from(status_, 0, sizeof(Status));
    device_.download(log_, bytes);
    if (logged < guessed_.size()) return std::nullopt;
    for (std::size_t index = 0; const auto& [key, guess] : guessed_) {
        std::memcpy(&last_[key], &bytes[sizeof(Status) + index++ * sizeof(Demand)], sizeof(Demand));
        if (!covers(guess, last_[key])) return std::nullopt;
    }
    guessed_.clear();
    std::array<std::byte, sizeof(Status)> status{};
    std::copy_n(bytes.begin(), status.size(), status.begin());
    return std::bit_cast<Status>(status);
}

void Demands::note(const Buffer& source, std::size_t index, std::size_t offset) const {
    status_.copy_from(source, index * word, word, offset);
}

} // namespace motes::gpu
