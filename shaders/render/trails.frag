#version 330 core
// Shows the trail layer as colour, or with LIGHT as light.

uniform sampler2D source;
uniform float gain;
uniform float cutoff; // what has faded this far is gone
uniform float strength;
uniform float saturation; // how much less than its share each further layer adds

out vec4 result;

void main() {
    vec4 trails = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 color = min(trails.rgb / max(trails.a, 1e-6), 1.0);
#ifdef LIGHT
    float layers = max(trails.a * gain / 0.15 - cutoff, 0.0);
    result = vec4(color * color, 1.0) * (strength * layers / (1.0 + saturation * layers));
#else
    result = vec4(color, 1.0) * strength * clamp((trails.a * gain - cutoff) / (1.0 - cutoff), 0.0, 1.0);
#endif
}
