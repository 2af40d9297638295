// What one canvas shows of the world, for a pixel of another. See Programs::bind_resampling().

uniform sampler2D source;
uniform vec4 mapping;       // from pixels to the source: scale and offset
uniform vec2 source_period; // of the world, or 0
uniform int taps;           // along each axis

// Discards a pixel that the source does not cover.
vec4 resampled() {
    vec2 at = gl_FragCoord.xy * mapping.xy + mapping.zw;
    if (source_period.x > 0.0) at = mix(at, mod(at, source_period), greaterThan(abs(at - 0.5), vec2(0.5)));
    if (any(greaterThan(abs(at - 0.5), vec2(0.5001)))) discard;
    vec2 apart = mapping.xy / float(taps);
    vec2 first = at + 0.5 * (apart - mapping.xy);
    vec4 sum = vec4(0.0);
    for (int y = 0; y < taps; ++y)
        for (int x = 0; x < taps; ++x) sum += textureLod(source, first + vec2(x, y) * apart, 0.0);
    return sum / float(taps * taps);
}
