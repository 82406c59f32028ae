uniform sampler2D grain;
uniform vec3 eye;
uniform vec2 heightRange;
uniform float span;

#ifdef MASK
uniform sampler2DArray mask;
uniform vec2 lastMaskSample;
#endif

varying vec3 vWorld;
varying float vDepth;

const vec3 SUN = vec3(-0.86, 0.50, 0.10);
const vec3 SUNLIGHT = vec3(1.0, 0.93, 0.80) * 2.0;
const vec3 SKYLIGHT = vec3(0.52, 0.64, 0.86) * 0.50;
const vec3 HAZE = vec3(0.50, 0.60, 0.74);

vec3 linear(vec3 srgb) {
  return srgb * srgb;
}

// The slope along x and z, from a quadratic B-spline through nine samples.
// Far away the samples are taken farther apart, so that the shading does not sparkle.
vec2 slopeAt(vec2 position, float stride) {
  vec2 centre = floor(position / stride + 0.5) * stride;
  vec2 f = (position - centre) / stride;
  vec3 across = vec3(-stride, 0.0, stride) + centre.x;
  vec3 down = vec3(-stride, 0.0, stride) + centre.y;
  mat3 h = mat3(
    heightAt(vec2(across.x, down.x)), heightAt(vec2(across.y, down.x)), heightAt(vec2(across.z, down.x)),
    heightAt(vec2(across.x, down.y)), heightAt(vec2(across.y, down.y)), heightAt(vec2(across.z, down.y)),
    heightAt(vec2(across.x, down.z)), heightAt(vec2(across.y, down.z)), heightAt(vec2(across.z, down.z)));
  h -= h[1][1];
  vec2 before = 0.5 - f;
  vec2 after = 0.5 + f;
  vec3 weightX = vec3(0.5 * before.x * before.x, 0.75 - f.x * f.x, 0.5 * after.x * after.x);
  vec3 weightZ = vec3(0.5 * before.y * before.y, 0.75 - f.y * f.y, 0.5 * after.y * after.y);
  vec2 rise = vec2(
    dot(vec3(-before.x, -2.0 * f.x, after.x), h * weightZ),
    dot(weightX, h * vec3(-before.y, -2.0 * f.y, after.y)));
  return rise / (cellSize * stride);
}

// How far the land lies beneath its surroundings, as a slope. Hollows get less skylight and greener grass.
float hollowAt(vec2 position) {
  float reach = max(2.0, floor(max(lastSample.x, lastSample.y) / 56.0));
  // Near an edge the samples close in from both sides, or every slope there would look hollow or proud.
  vec2 arm = min(vec2(reach), min(position, lastSample - position));
  vec2 at = position + 0.5;
  float around = heightAt(at + vec2(arm.x, 0.0)) + heightAt(at - vec2(arm.x, 0.0))
    + heightAt(at + vec2(0.0, arm.y)) + heightAt(at - vec2(0.0, arm.y));
  return (0.25 * around - heightAt(at)) / (reach * max(cellSize.x, cellSize.y));
}

vec3 groundColour(vec3 normal, float hollow) {
  vec2 place = vWorld.xz / span;
  vec4 broad = texture2D(grain, place * 0.9) - 0.5;
  vec4 fine = texture2D(grain, mat2(0.8, -0.6, 0.6, 0.8) * place * 7.3) - 0.5;
  float relief = heightRange.y - heightRange.x;
  // Low land is all green. Rock and snow need real height, not only to be the highest that there is.
  float altitude = (vWorld.y - heightRange.x) / max(relief, 0.2 * span) + 0.22 * broad.g + 0.08 * fine.r;
  float steep = 1.0 - normal.y + 0.07 * fine.g + 0.06 * broad.b;

  vec3 grass = mix(vec3(0.29, 0.39, 0.22), vec3(0.47, 0.50, 0.31), smoothstep(-0.35, 0.6, 0.7 * broad.r + 0.35 * fine.b + 0.6 * steep + altitude * 0.7 - 2.5 * hollow));
  vec3 earth = vec3(0.52, 0.46, 0.33);
  float strata = texture2D(grain, vec2(vWorld.y / span * 9.0, place.x * 0.8 + place.y * 0.5)).a;
  vec3 rock = mix(vec3(0.36, 0.34, 0.32), vec3(0.60, 0.56, 0.50), strata * 0.7 + 0.15 + 0.5 * fine.a);

  vec3 colour = mix(grass, earth, 0.85 * smoothstep(0.10, 0.22, steep + 0.16 * smoothstep(0.35, 0.8, altitude)));
  colour = mix(colour, rock, smoothstep(0.19, 0.29, steep + 0.18 * smoothstep(0.5, 0.9, altitude) - 0.3 * hollow));
  colour *= 1.0 + 0.22 * fine.a;
  float snow = smoothstep(0.68, 0.76, altitude + 0.25 * hollow) * (1.0 - smoothstep(0.32, 0.46, steep));
  return linear(mix(colour, vec3(0.90, 0.92, 0.95), snow));
}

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

vec3 wallColour() {
  vec3 normal = normalize(cross(dFdx(vWorld), dFdy(vWorld)));
  float layers = texture2D(grain, vec2((vWorld.x + vWorld.z) / span * 0.12, (vWorld.y + 0.5 * vDepth) / span * 5.0)).a;
  vec3 soil = mix(vec3(0.27, 0.23, 0.20), vec3(0.40, 0.35, 0.29), layers);
  return linear(soil) * (0.62 + 0.55 * max(0.0, dot(normal, SUN)));
}

#ifdef MASK
float maskAt(vec2 position) {
  vec2 at = position / lastSample * lastMaskSample;
  vec2 f = fract(at);
  return mix(
    mix(fetchTiled(mask, lastMaskSample, at), fetchTiled(mask, lastMaskSample, at + vec2(1.0, 0.0)), f.x),
    mix(fetchTiled(mask, lastMaskSample, at + vec2(0.0, 1.0)), fetchTiled(mask, lastMaskSample, at + 1.0), f.x),
    f.y);
}
#endif

vec3 landColour() {
  vec2 position = vWorld.xz / cellSize;
  float footprint = sqrt(length(dFdx(position)) * length(dFdy(position)));
  float stride = exp2(floor(log2(max(1.0, footprint))));
  vec2 slope = slopeAt(position, stride);
  vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
  float hollow = hollowAt(position);
  float t = clamp((vWorld.y - heightRange.x) / max(heightRange.y - heightRange.x, 1e-20), 0.0, 1.0);

  vec3 light = SUNLIGHT * max(0.0, dot(normal, SUN) + 0.03) * 0.92 + SKYLIGHT * (0.55 + 0.45 * normal.y) * clamp(1.0 - 2.2 * hollow, 0.45, 1.15);
  float shade = dot(light, vec3(0.24));

#if COLOUR == 0
  vec3 colour = groundColour(normal, hollow) * light;
  colour = mix(colour, HAZE, 0.06 * (1.0 - exp(-0.45 * distance(eye, vWorld) / span)));
#elif COLOUR == 1
  vec3 colour = tintColour(t) * shade;
#elif COLOUR == 2
  vec3 colour = linear(vec3(mix(0.38, 0.92, t))) * shade;
#else
  vec3 colour = wheelColour(t) * mix(1.0, shade, 0.7);
#endif

#ifdef LINES
  // Thin lines and points need brighter colour than surfaces do.
#if COLOUR == 3
  colour = wheelColour(t);
#else
  colour = colour * LINES;
#endif
#endif
#ifdef MASK
  colour = mix(colour, vec3(0.95, 0.16, 0.10) * shade, 0.6 * maskAt(position));
#endif
  return colour;
}

void main() {
#ifdef WALL
  gl_FragColor = vec4(sqrt(wallColour()), 1.0);
#else
  gl_FragColor = vec4(sqrt(landColour()), 1.0);
#endif
}
