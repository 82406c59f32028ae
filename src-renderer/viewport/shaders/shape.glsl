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
