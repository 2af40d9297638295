// Where a particle is drawn, and in what colour. See Placement::bind().

uniform vec2 anchor, anchor_pixel; // a point of the world near the picture, which keeps deep zooms precise
uniform vec2 scale;                // pixels per length
uniform vec2 world_size;
uniform bool wraps;
uniform bool is_boxed; // it has solid edges
uniform vec4 visible; // the least and greatest corner of what is to be drawn
uniform vec2 period;  // of the images that the shader is to find; 0 to leave each particle where it is
uniform vec2 image;   // which one, counted from the first that reaches `visible`
uniform float lag;
uniform sampler2D palette;
uniform float top_speed; // 0 to colour by species

const vec4 off_screen = vec4(2.0, 2.0, 2.0, 1.0);

// `motion` is a position and a velocity.
vec2 earlier(vec4 motion, float radius, float seconds) {
    vec2 position = motion.xy - motion.zw * seconds;
    if (!is_boxed) return position;
    return clamp(position, min(motion.xy, vec2(radius)), max(motion.xy, world_size - radius));
}

// The offset from a shape with this greatest corner to its image.
vec2 image_shift(vec2 greatest) {
    return period.x > 0.0 ? (ceil((visible.xy - greatest) / period) + image) * period : vec2(0.0);
}

bool is_visible(vec2 least, vec2 greatest) {
    return all(lessThanEqual(least, visible.zw)) && all(greaterThanEqual(greatest, visible.xy));
}

vec2 to_pixel(vec2 position, vec2 shift) {
    return (position + (shift - anchor)) * scale + anchor_pixel;
}

// See include/motes/gl/vertex.hpp.
float opacity_of(uint species) {
    return 1.0 - float(species >> 8) / 255.0;
}

vec3 color_of(vec4 motion, uint species) {
    int entry = top_speed > 0.0 ? int(255.0 * min(length(motion.zw) / top_speed, 1.0)) : int(species & 255u);
    return texelFetch(palette, ivec2(entry, 0), 0).rgb;
}
