vec3 tintColour(float t) {
  vec3 colour = mix(vec3(0.22, 0.45, 0.33), vec3(0.52, 0.66, 0.38), smoothstep(0.0, 0.25, t));
  colour = mix(colour, vec3(0.84, 0.79, 0.50), smoothstep(0.2, 0.5, t));
  colour = mix(colour, vec3(0.66, 0.46, 0.32), smoothstep(0.45, 0.8, t));
  return linear(mix(colour, vec3(0.92, 0.90, 0.88), smoothstep(0.75, 1.0, t)));
}

// Red, blue at a third, green at two thirds, and red again.
vec3 wheelColour(float t) {
  vec3 away = abs(fract(t - vec3(0.0, 2.0, 1.0) / 3.0 + 0.5) - 0.5);
  return linear(max(vec3(0.0), 1.0 - 3.0 * away));
}
