// A ring, with a point that shows the facing.
varying vec2 spot;
varying vec4 tint;
varying float selected;

void main() {
  float radius = length(spot);
  float blur = fwidth(radius);
  float inside = 1.0 - smoothstep(0.6 - blur, 0.6 + blur, radius);
  float rim = smoothstep(0.52 - blur, 0.52 + blur, radius);
  float nose = step(0.4, spot.y) * smoothstep(-blur, blur, (0.95 - spot.y) * 0.8 - abs(spot.x));
  vec3 color = mix(tint.rgb * 0.25, mix(tint.rgb, vec3(1.0), selected), rim);
  gl_FragColor = vec4(color, max(inside, nose) * mix(0.4, 0.9, rim) * tint.a);
  #include <colorspace_fragment>
}
