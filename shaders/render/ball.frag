#version 330 core
// A ball under a lamp above the viewer's left shoulder and a light from all round. The result is premultiplied.

flat in vec4 disc;  // centre, radius and half the width of the soft edge, in pixels
flat in vec4 depth; // of the centre; the radius in depth; fog; roundness, which blur takes away
flat in vec4 color;
flat in vec4 light; // a surface with the normal n is reached by w + dot(n, xyz) of the light
uniform vec3 fog_color;

out vec4 result;

const vec3 lamp = vec3(-0.447, 0.686, 0.574);
const vec3 halfway = vec3(-0.252, 0.387, 0.887); // between the lamp and the viewer

void main() {
    vec2 offset = gl_FragCoord.xy - disc.xy;
    float distance = length(offset);
    float cover = clamp(0.5 + 0.5 * (disc.z - distance) / disc.w, 0.0, 1.0) * color.a;
    if (cover == 0.0) discard;
    vec2 across = offset * (depth.w / max(disc.z, distance));
    vec3 normal = vec3(across, sqrt(max(1.0 - dot(across, across), 0.0)));

    float open = clamp(light.w + dot(normal, light.xyz), 0.0, 1.0);
    float lit = clamp(light.w + 1.3 * dot(lamp, light.xyz), 0.0, 1.0);
    lit *= lit;
    float ambient = 0.5 * open * open * (0.6 + 0.4 * normal.z + 0.25 * normal.y);
    float diffuse = 1.1 * lit * max(dot(normal, lamp) * 0.85 + 0.15, 0.0);
    float gloss = max(dot(normal, halfway) * 12.0 - 11.0, 0.0);
    // A gamma of 2 is close to sRGB, and cheap.
    vec3 shaded = sqrt(color.rgb * color.rgb * (ambient + diffuse) + 0.3 * lit * depth.w * gloss * gloss * gloss);
    result = vec4(mix(min(shaded, 1.0), fog_color, depth.z), 1.0) * cover;
    // What is mostly transparent must not hide the balls that come later.
    gl_FragDepth = clamp(depth.x - (cover > 0.5 ? depth.y * normal.z * depth.w : 0.0), 0.0, 0.99999);
}
