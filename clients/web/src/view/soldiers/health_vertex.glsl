// A bar of a fixed size on the screen, over a soldier who is hurt or selected.
varying vec2 spot;
varying float health;

void main() {
  spot = position.xy;
  health = state.z;
  bool shown = health > 0.0 && (health < 1.0 || state.w > 0.0) && metersPerPixel() < 0.3;
  float top = (2.0 - 0.55 * pose.x) * look.w * growth();
  gl_Position = projectionMatrix * viewMatrix * vec4(place.xyz + vec3(0.0, top, 0.0), 1.0);
  vec2 pixels = spot * vec2(13.0, 2.5) + vec2(0.0, 5.0);
  if (shown) gl_Position.xy += pixels * 2.0 / screenSize * gl_Position.w;
}
