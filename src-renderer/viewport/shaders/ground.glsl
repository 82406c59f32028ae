// Tufts, pebbles and blades, as four noises around 0. They fade out as a pixel comes to cover more metres.
vec4 closeGrain(float pixelMetres) {
  const float GONE = 0.7;
  if (pixelMetres > GONE) return vec4(0.0);
  // Height shifts the pattern, so that it does not run down cliffs in streaks.
  vec2 place = vWorld.xz + vWorld.y * vec2(0.55, -0.45);
  float level = log2(pixelMetres * 256.0);
  vec4 tufts = textureLod(grain, place / 31.0, level - log2(31.0)) - 0.5;
  vec4 pebbles = textureLod(grain, mat2(0.6, 0.8, -0.8, 0.6) * place / 3.7, level - log2(3.7)) - 0.5;
  vec4 blades = pixelMetres < 0.03 ? textureLod(grain, place / 0.83, level - log2(0.83)) - 0.5 : vec4(0.0);
  return (0.7 * tufts + pebbles + 1.2 * blades * (1.0 - smoothstep(0.01, 0.03, pixelMetres))) * (1.0 - smoothstep(0.05, GONE, pixelMetres));
}

vec3 groundColour(vec3 normal, float hollow, vec4 near) {
  vec2 place = vWorld.xz / span;
  vec4 broad = texture2D(grain, place * 0.9) - 0.5;
  vec4 fine = texture2D(grain, mat2(0.8, -0.6, 0.6, 0.8) * place * 7.3) - 0.5;
  float relief = heightRange.y - heightRange.x;
  // Low land is all green. Rock and snow need real height, not only to be the highest that there is.
  float altitude = (vWorld.y - heightRange.x) / max(relief, 0.2 * span) + 0.22 * broad.g + 0.08 * fine.r;
  float steep = 1.0 - normal.y + 0.07 * fine.g + 0.06 * broad.b + 0.06 * near.g;

  vec3 grass = mix(vec3(0.29, 0.39, 0.22), vec3(0.47, 0.50, 0.31), smoothstep(-0.35, 0.6, 0.7 * broad.r + 0.35 * fine.b + 0.8 * near.b + 0.6 * steep + altitude * 0.7 - 2.5 * hollow));
  vec3 earth = vec3(0.52, 0.46, 0.33);
  float strata = texture2D(grain, vec2(vWorld.y / span * 9.0, place.x * 0.8 + place.y * 0.5)).a;
  vec3 rock = mix(vec3(0.36, 0.34, 0.32), vec3(0.60, 0.56, 0.50), strata * 0.7 + 0.15 + 0.5 * fine.a);

  vec3 colour = mix(grass, earth, 0.85 * smoothstep(0.10, 0.22, steep + 0.16 * smoothstep(0.35, 0.8, altitude)));
  colour = mix(colour, rock, smoothstep(0.19, 0.29, steep + 0.18 * smoothstep(0.5, 0.9, altitude) - 0.3 * hollow));
  colour *= 1.0 + 0.22 * fine.a + 0.36 * near.a;
  float snow = smoothstep(0.68, 0.76, altitude + 0.25 * hollow) * (1.0 - smoothstep(0.32, 0.46, steep));
  return linear(mix(colour, vec3(0.90, 0.92, 0.95), snow));
}

vec3 wallColour() {
  vec3 normal = normalize(cross(dFdx(vWorld), dFdy(vWorld)));
  float layers = texture2D(grain, vec2((vWorld.x + vWorld.z) / span * 0.12, (vWorld.y + 0.5 * vDepth) / span * 5.0)).a;
  vec3 soil = mix(vec3(0.27, 0.23, 0.20), vec3(0.40, 0.35, 0.29), layers);
  return linear(soil) * (0.62 + 0.55 * max(0.0, dot(normal, SUN)));
}
