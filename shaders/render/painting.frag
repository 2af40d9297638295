#version 330 core
// Converts between a painting, which is premultiplied and has y up, and its image.

in vec2 uv;
uniform sampler2D source;

out vec4 result;

void main() {
    vec4 paint = textureLod(source, vec2(uv.x, 1.0 - uv.y), 0.0);
#ifdef TO_IMAGE
    result = paint.a < 0.5 / 255.0 ? vec4(0.0) : vec4(paint.rgb / paint.a, paint.a);
#else
    result = vec4(paint.rgb * paint.a, paint.a);
#endif
}
