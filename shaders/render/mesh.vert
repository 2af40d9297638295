#version 330 core
// One instance is the triangle of three particles in a row.
#include "placement.glsl"

layout(location = 0) in vec4 motion0;
layout(location = 1) in float radius0;
layout(location = 2) in uint species0;
layout(location = 3) in vec4 motion1;
layout(location = 4) in float radius1;
layout(location = 5) in uint species1;
layout(location = 6) in vec4 motion2;
layout(location = 7) in float radius2;
layout(location = 8) in uint species2;

uniform vec2 canvas_size;
uniform bool by_species;
uniform vec3 mesh_color;

out vec3 color;
out vec3 inset; // pixels from each edge

vec2 nearest_to(vec2 origin, vec2 position) {
    return !wraps ? position : position - round((position - origin) / world_size) * world_size;
}

void main() {
    vec2 a = earlier(motion0, radius0, lag);
    vec2 b = nearest_to(a, earlier(motion1, radius1, lag));
    vec2 c = nearest_to(a, earlier(motion2, radius2, lag));
    vec2 least = min(a, min(b, c)), greatest = max(a, max(b, c));
    vec2 shift = image_shift(greatest);

    vec3 is_corner = vec3(equal(ivec3(gl_VertexID), ivec3(0, 1, 2)));
    vec2 ab = (b - a) * scale, ac = (c - a) * scale;
    float opposite_side = dot(is_corner, vec3(length(ac - ab), length(ac), length(ab)));
    inset = is_corner * abs(ab.x * ac.y - ab.y * ac.x) / max(opposite_side, 1e-6);

    color = mesh_color;
    if (by_species)
        color = mat3(color_of(motion0, species0), color_of(motion1, species1), color_of(motion2, species2)) * is_corner;
    vec2 pixel = to_pixel(mat3x2(a, b, c) * is_corner, shift);
    gl_Position =
        is_visible(least + shift, greatest + shift) ? vec4(2.0 * pixel / canvas_size - 1.0, 0.0, 1.0) : off_screen;
}
