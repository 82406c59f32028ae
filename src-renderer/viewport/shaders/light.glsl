const vec3 SUN = vec3(-0.86, 0.50, 0.10);
const vec3 SUNLIGHT = vec3(1.0, 0.93, 0.80) * 2.0;
const vec3 SKYLIGHT = vec3(0.52, 0.64, 0.86) * 0.50;
const vec3 HAZE = vec3(0.50, 0.60, 0.74);

vec3 normalOf(vec2 slope) {
  return normalize(vec3(-slope.x, 1.0, -slope.y));
}

vec3 lightOn(vec3 normal, float hollow) {
  vec3 sun = SUNLIGHT * max(0.0, dot(normal, SUN) + 0.03) * 0.92;
  return sun + SKYLIGHT * (0.55 + 0.45 * normal.y) * clamp(1.0 - 2.2 * hollow, 0.45, 1.15);
}

vec3 throughHaze(vec3 colour) {
  return mix(colour, HAZE, 0.06 * (1.0 - exp(-0.45 * distance(eye, vWorld) / span)));
}
