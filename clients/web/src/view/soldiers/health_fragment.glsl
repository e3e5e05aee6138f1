varying vec2 spot;
varying float health;

void main() {
  bool filled = abs(spot.y) < 0.62 && spot.x > -0.92 && spot.x < mix(-0.92, 0.92, health);
  vec3 color = mix(vec3(1.0, 0.55, 0.2), vec3(0.45, 0.92, 0.6), smoothstep(0.3, 0.7, health));
  gl_FragColor = filled ? vec4(color, 1.0) : vec4(0.04, 0.05, 0.07, 0.85);
}
