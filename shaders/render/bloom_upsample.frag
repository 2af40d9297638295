#version 330 core
// Adds one level of the bloom to the sum of all the wider ones.
#include "blur.glsl"

in vec2 uv;
uniform sampler2D source, wider;
uniform vec2 weights;

out vec4 result;

void main() {
    result = vec4(weights.x * blurred(source, uv, 0.6) + weights.y * blurred(wider, uv, 0.6), 0.0);
#ifdef PACKED
    result = sqrt(0.25 * result); // in eight bits, which a software rasteriser filters much faster
#endif
}
