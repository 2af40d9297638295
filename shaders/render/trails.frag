#version 330 core
// Shows the trail layer as paint, or with LIGHT as light.

uniform sampler2D source;
uniform float gain;
uniform float cutoff; // what has faded this far is gone
uniform float strength;

out vec4 result;

void main() {
    vec4 paint = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 color = min(paint.rgb / max(paint.a, 1e-4), 1.0);
    float cover = clamp((paint.a * gain - cutoff) / (1.0 - cutoff), 0.0, 1.0);
#ifdef LIGHT
    result = vec4(color * color * strength * cover * (0.3 + 0.7 * cover), 0.0);
#else
    result = vec4(color, 1.0) * strength * cover;
#endif
}
