// A square under a soldier's feet, which never shrinks out of sight.
varying vec2 spot;
varying vec4 tint;
varying float selected;

void main() {
  spot = position.xy * vec2(1.0, -1.0);
  selected = state.w;
  tint = vec4(look.rgb, 1.0 - state.x);
  float reach = max(0.95 * growth(), 7.0 * metersPerPixel() * magnify) * (1.0 + 0.25 * selected);
  vec3 world = place.xyz + turned(vec3(spot.x, 0.0, spot.y)) * reach + vec3(0.0, 0.06, 0.0);
  // Towards the camera, which changes only its depth, so that a slope does not bury half of it.
  world += normalize(cameraPosition - world) * 0.6;
  gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}
