#version 330 core
// The mean of the light in each cell of the bloom's finest grid, from TAPS × TAPS filtered samples.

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
    // One very dense knot would otherwise fog the whole picture.
    result = vec4(light * inversesqrt(1.0 + 0.25 * max(light.r, max(light.g, light.b))), 0.0);
}
