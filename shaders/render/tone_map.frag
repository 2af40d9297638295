#version 330 core
// Turns light into premultiplied sRGB. A gamma of 2 is close to sRGB, and cheap.
#include "blur.glsl"

in vec2 uv;
uniform sampler2D source, bloom;
uniform vec4 mapping; // to the bloom: scale and offset
uniform float exposure, bloom_strength;
uniform vec4 background; // premultiplied
uniform vec4 paper; // the background's colour, and the share that is shown as ink
uniform ivec2 origin; // in the whole picture

out vec4 result;

// Near black the curve is linear, as in sRGB, or the faintest haze would show.
const float toe = 0.1;

vec3 tone_mapped(vec3 light) {
    // Bright light adds to the other channels, so a core tends slowly toward white.
    float peak = max(light.r, max(light.g, light.b));
    light += peak * 0.08 * peak / (peak + 9.0);
    vec3 true_hue = light / (max(light.r, max(light.g, light.b)) + 0.55);
    return mix(true_hue, light / (light + 0.55), 0.25 + 0.7 * peak / (peak + 7.0));
}

// A 4 x 4 Bayer pattern, under half an 8-bit level either way, hides the bands in a wide halo.
float dither() {
    ivec2 pixel = ivec2(gl_FragCoord.xy) + origin;
    int mixed = pixel.x ^ pixel.y;
    return (float((mixed & 1) * 8 + (pixel.y & 1) * 4 + (mixed & 2) + (pixel.y & 2) / 2) - 7.5) / (17.0 * 255.0);
}

// Ink takes light from the paper, and the more of it there is, the deeper its colour.
vec4 ink(vec4 sums) {
    vec3 pigment = sqrt(sums.rgb / max(sums.a, 1e-5));
    float lightness = dot(pigment, vec3(0.3, 0.59, 0.11));
    pigment = max(pigment * min(0.5 / max(lightness, 0.01), 0.94), 0.03);
    float amount = sums.a * exposure;
    amount *= amount / (amount + 0.25); // the faint edge of a halo would be a smudge
    vec3 passed = pow(pigment, vec3(1.9 * amount / (amount + 1.6)));
    float clear = min(passed.r, min(passed.g, passed.b));
    return vec4(paper.rgb * (passed - clear), 1.0 - clear);
}

void main() {
    vec4 sums = texelFetch(source, ivec2(gl_FragCoord.xy), 0);
    vec3 light = sums.rgb;
    vec2 at = uv * mapping.xy + mapping.zw;
#if defined(WIDE_BLOOM)
    light += bloom_strength * blurred(bloom, at, 0.25);
#elif defined(PACKED_BLOOM)
    vec3 root = textureLod(bloom, at, 0.0).rgb; // see bloom_upsample.frag
    light += 4.0 * bloom_strength * root * root;
#elif defined(BLOOM)
    light += bloom_strength * textureLod(bloom, at, 0.0).rgb;
#endif
    vec3 color = (sqrt(tone_mapped(light * exposure) * (1.0 + 2.0 * toe) + toe * toe) - toe);
    color = max(color + dither(), 0.0);
    float alpha = min(max(color.r, max(color.g, color.b)), 1.0);
    result = vec4(color, alpha);
#ifdef INK
    result = mix(result, ink(sums), paper.a);
#endif
    result += background * (1.0 - result.a);
}
