#version 330 core
// Copies what one canvas shows of the world to another. What the source lacks is left clear.

in vec2 uv;
uniform sampler2D source;
uniform vec4 mapping; // scale and offset
uniform vec2 period;  // of the world in the source, or 0
uniform float gain;

out vec4 result;

void main() {
    vec2 at = uv * mapping.xy + mapping.zw;
    if (period.x > 0.0) at = mix(at, mod(at, period), greaterThan(abs(at - 0.5), vec2(0.5)));
    result = textureLod(source, at, 0.0) * (all(lessThanEqual(abs(at - 0.5), vec2(0.5001))) ? gain : 0.0);
}
