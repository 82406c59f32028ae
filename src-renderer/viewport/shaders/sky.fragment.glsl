uniform float lightTheme;

// How much light reaches the floor that the block stands on, where a ray meets it.
float floorLight(vec3 direction) {
  float drop = (eye.y - baseHeight) * exaggeration;
  if (drop <= 0.0) return 1.0;
  vec2 place = eye.xz - direction.xz * drop / min(direction.y, -1e-4) - 0.5 * extent;
  float gap = length(max(abs(place) - 0.5 * extent, 0.0)) / span;
  float leeGap = length(max(abs(place + toSun.xz * span * 0.04) - 0.5 * extent, 0.0)) / span;
  return 1.0 - 0.3 / (1.0 + 90.0 * gap) - 0.3 * (1.0 - smoothstep(0.0, 0.07, leeGap));
}

void main() {
  vec3 direction = normalize(vWorld);
  vec3 colour;
  if (eyeIsUnderwater()) {
    colour = 2.0 * DEEP_WATER;
  } else if (direction.y > 0.0) {
    float fromSun = 1.0 - dot(direction, toSun);
    float glow = 0.10 / (1.0 + 60.0 * fromSun) + 0.5 / (1.0 + 2500.0 * fromSun) + 6.0 * (1.0 - smoothstep(0.00006, 0.00014, fromSun));
    colour = skyToward(direction) + sunlight * glow * smoothstep(0.0, 0.02, direction.y);
  } else {
    // Beneath the horizon the haze thins to a floor in the window's own tone.
    vec3 tone = mix(mix(vec3(0.008, 0.012, 0.020), vec3(0.60, 0.62, 0.65), lightTheme), vec3(0.10, 0.14, 0.19), outdoors);
    colour = mix(tone, hazeToward(direction), exp(direction.y * mix(4.6, 3.0, outdoors))) * floorLight(direction);
  }
  // Noise of one level hides the bands in a slow gradient.
  float dither = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
  gl_FragColor = vec4(onScreen(colour) + dither / 255.0, 1.0);
}
