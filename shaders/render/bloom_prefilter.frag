#version 330 core
// The mean of the light in each cell of the bloom's finest grid, from TAPS x TAPS filtered samples.

in vec2 uv;
uniform sampler2D source;
uniform vec2 cell;

out vec4 result;

void main() {
    vec3 sum = vec3(0.0);
    for (int y = 0; y < TAPS; ++y)
        for (int x = 0; x < TAPS; ++x)
            sum += textureLod(source, uv + ((vec2(x, y) + 0.5) / float(TAPS) - 0.5) * cell, 0.0).rgb;
    vec3 light = sum / float(TAPS * TAPS);
    // Damps very dim and very bright cells, either of which would put a haze over the whole picture.
    float peak = max(light.r, max(light.g, light.b));
    result = vec4(light * (0.15 + 1.6 * peak / (peak + 2.5)) * inversesqrt(1.0 + 0.3 * peak), 0.0);
}
