// Goes before the fragment shader of each of the level's materials. Cutaway.removes is its twin.
uniform sampler2D floorMap;  // The floor's height, and the gap to walkable ground.
uniform vec4 floorMapFrame;  // Its corner, and its size.
uniform vec2 floorRange;  // The lowest floor, and how far above it the highest is.
uniform float cutHeight;
uniform float headroom;
uniform float underfoot;
varying vec3 worldPoint;

vec2 floorAt(vec3 point) {
  return texture2D(floorMap, (point.xz - floorMapFrame.xy) / floorMapFrame.zw).rg;
}

vec3 faceNormal() {
  return normalize(cross(dFdx(worldPoint), dFdy(worldPoint)));
}

// A low ceiling goes too, although it lies under the cut.
bool isCutAway(float levelness) {
  vec2 ground = floorAt(worldPoint);
  bool isCeiling = levelness > 0.7 && ground.y < underfoot;
  return worldPoint.y - ground.x > (isCeiling ? min(headroom, cutHeight) : cutHeight);
}
