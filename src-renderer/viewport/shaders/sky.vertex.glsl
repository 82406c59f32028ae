attribute vec3 position;

// The last two reach the edges of the view.
uniform vec3 forward;
uniform vec3 right;
uniform vec3 up;

// Here, the direction of a ray.
varying vec3 vWorld;
varying float vDepth;

void main() {
  vWorld = forward + position.x * right + position.y * up;
  vDepth = 0.0;
  gl_Position = vec4(position.xy, 1.0, 1.0);
}
