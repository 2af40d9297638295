#version 330 core
// Shows the trail layer as paint, or with LIGHT as light.

uniform sampler2D source;
uniform float gain;
uniform float cutoff; // what has faded this far is gone
uniform float strength;
uniform float crowding; // how much less than its share each further wisp adds

out vec4 result;

void main() {
    vec4 paint = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 color = min(paint.rgb / max(paint.a, 1e-6), 1.0);
#ifdef LIGHT
    float wisps = max(paint.a * gain / 0.15 - cutoff, 0.0);
    result = vec4(color * color * strength * wisps / (1.0 + crowding * wisps), 0.0);
#else
    result = vec4(color, 1.0) * strength * clamp((paint.a * gain - cutoff) / (1.0 - cutoff), 0.0, 1.0);
#endif
}
