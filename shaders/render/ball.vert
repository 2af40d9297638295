#version 330 core
// A ball as one point, or with QUAD as an instanced square. See Balls::Vertex.

layout(location = 0) in vec4 in_disc;
layout(location = 1) in vec4 in_depth;
layout(location = 2) in vec4 in_color;
layout(location = 3) in vec4 in_light;

uniform vec4 viewport;

flat out vec4 disc, depth, color, light;

void main() {
    disc = in_disc;
    depth = in_depth;
    color = in_color;
    light = in_light;
    vec2 pixel = disc.xy;
#ifdef QUAD
    pixel += (disc.z + disc.w) * (vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0);
#else
    gl_PointSize = 2.0 * (disc.z + disc.w);
#endif
    gl_Position = vec4(2.0 * (pixel - viewport.xy) / viewport.zw - 1.0, 0.0, 1.0);
}
