// The mean of four filtered samples, `reach` texels away along each diagonal.
vec3 blurred(sampler2D picture, vec2 at, float reach) {
    vec2 away = reach / vec2(textureSize(picture, 0));
    vec2 across = vec2(away.x, -away.y);
    return 0.25 * (textureLod(picture, at + away, 0.0).rgb + textureLod(picture, at - away, 0.0).rgb +
                   textureLod(picture, at + across, 0.0).rgb + textureLod(picture, at - across, 0.0).rgb);
}
