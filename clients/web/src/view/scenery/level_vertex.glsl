// Where a back face and a front face coincide, the front one wins. It runs inside main().
if (dot(normalMatrix * normal, mvPosition.xyz) > 0.0) {
  gl_Position = projectionMatrix * vec4(mvPosition.xyz * 1.002, 1.0);
}
