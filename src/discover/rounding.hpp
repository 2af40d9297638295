#pragma once

#include <cmath>

namespace motes::discover {

/// To three significant digits, so that a scene file is pleasant to read.
inline float rounded(double value) {
    if (value == 0) return 0;
    double scale = 1;
    while (std::abs(value) * scale < 100) scale *= 10;
    while (std::abs(value) * scale >= 1000) scale /= 10;
    return static_cast<float>(std::round(value * scale) / scale);
}

inline float in_hundredths(float value) {
    return std::round(100 * value) / 100 + 0.0F; // adding 0 turns −0 into 0
}

} // namespace motes::discover
