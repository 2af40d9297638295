#version 330 core
// Points and fans share this shader, so they give the same pixels. The result is premultiplied.

flat in vec3 disc;
flat in vec4 color;
#ifdef STROKE
flat in vec3 path;
#endif
uniform float spread;
uniform float ink; // scales the colour; see TrailLayer

out vec4 result;

void main() {
    vec2 offset = gl_FragCoord.xy - disc.xy;
#ifdef LIGHT
    // A hot core in a soft halo that reaches nothing at the sprite's edge.
    float squared = dot(offset, offset) / (disc.z * disc.z);
    float window = max(1.0 - squared / (spread * spread), 0.0);
    float core = 1.0 / (1.0 + 1.6 * squared * squared);
    result = vec4(color.rgb * window * window * (2.0 * core * core + 0.3 / (1.0 + squared)), 0.0);
#else
#if defined(WISP)
    // The shares of successive strokes add up to one, so a wisp is as dense at any frame rate.
    float along = dot(offset, path.xy) / disc.z + 0.5;
    float across = dot(offset, vec2(-path.y, path.x)) / disc.z;
    float share = clamp(along, 0.0, 1.0) - clamp(along - path.z / disc.z, 0.0, 1.0);
    float profile = max(1.0 - across * across, 0.0);
    float cover = 1.0 - exp(-0.7 * share * profile * profile);
#elif defined(STROKE)
    offset -= path.xy * clamp(dot(offset, path.xy), 0.0, path.z);
    float cover = clamp(disc.z + 0.5 - length(offset), 0.0, 1.0);
#ifdef OVERLAPPING
    // A slow disc passes over its own soft edge many times, which would harden it into steps.
    if (cover < 1.0) cover *= min(0.5 * path.z * inversesqrt(disc.z), 1.0);
#endif
#else
    float cover = clamp(disc.z + 0.5 - length(offset), 0.0, 1.0);
#endif
    result = vec4(color.rgb * ink, 1.0) * (cover * color.a);
#endif
}
