// A ribbon along a bullet's path that faces the camera, and is never thinner than a pixel or so.
attribute vec4 start;  // With the tracer's age, as a share of its life.
attribute vec4 end;
attribute vec4 look;
uniform vec2 screenSize;
varying vec4 tint;

void main() {
  float along = position.x + 0.5;
  float age = start.w;
  vec3 from = (viewMatrix * vec4(start.xyz, 1.0)).xyz;
  vec3 to = (viewMatrix * vec4(end.xyz, 1.0)).xyz;
  vec3 point = mix(mix(from, to, age * age), to, along);
  float metersPerPixel = abs(point.z) * 2.0 / (projectionMatrix[1][1] * screenSize.y);
  vec3 across = normalize(cross(to - from, point) + 1e-6);
  point += across * position.y * max(0.02, 2.0 * metersPerPixel);
  tint = vec4(mix(look.rgb, vec3(1.0, 0.9, 0.6), 0.25 + 0.5 * along), (1.0 - age * age) * mix(0.45, 1.0, along));
  gl_Position = projectionMatrix * vec4(point, 1.0);
}
