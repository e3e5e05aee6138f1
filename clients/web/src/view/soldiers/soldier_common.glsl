// What the body, the marker and the health bar all know of a soldier. Soldiers.draw fills these in.
attribute vec4 place;  // Its feet, and its facing in radians.
attribute vec4 pose;   // Crouch, the swing of its legs, the pitch of its gun, and its gun's length.
attribute vec4 state;  // Fall, roll, health as a share, and whether it is selected.
attribute vec4 look;   // Its colour, and its height as a share of the shape's.

uniform vec2 screenSize;
uniform float magnify;  // 0 keeps true sizes. 1 lets far soldiers grow, so that they stay readable.

float metersPerPixel() {
  return -(viewMatrix * vec4(place.xyz, 1.0)).z * 2.0 / (projectionMatrix[1][1] * screenSize.y);
}

float growth() {
  return mix(1.0, clamp(metersPerPixel() * 17.0, 1.0, 1.5), magnify);
}

vec3 turned(vec3 v) {
  float s = sin(place.w);
  float c = cos(place.w);
  return vec3(v.x * c + v.z * s, v.y, v.z * c - v.x * s);
}
