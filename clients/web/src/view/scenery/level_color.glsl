// Colours an untextured level by what each surface is to a soldier. It runs inside main().
vec3 face = faceNormal();
vec2 ground = floorAt(worldPoint);
float rise = worldPoint.y - ground.x;
bool isCut = cutHeight < 1e6;

const vec3 kFloor = vec3(0.1, 0.12, 0.15);
const vec3 kUpperFloor = vec3(0.21, 0.25, 0.3);
const vec3 kWall = vec3(0.78, 0.76, 0.73);
const vec3 kLowTop = vec3(0.72, 0.55, 0.3);
const vec3 kSolid = vec3(0.024, 0.03, 0.042);

// How far this is the inside of something that has been cut open.
float solid = gl_FrontFacing ? 0.0 : 1.0;
vec3 paint;
if (abs(face.y) < 0.7) {
  // Darker towards the floor, as in a real corner.
  float height = isCut ? abs(rise) : worldPoint.y - floorRange.x;
  paint = kWall * mix(0.55, 1.0, smoothstep(0.0, 1.6, height));
} else if (rise > 0.55) {
  paint = rise < 1.7 ? kLowTop : kWall * 0.7;
} else {
  paint = mix(kFloor, kUpperFloor, clamp((worldPoint.y - floorRange.x) / floorRange.y, 0.0, 1.0));
  solid = max(solid, smoothstep(0.5, 0.75, ground.y));
}

// A line each metre, which fades before it would shimmer, and a stronger one each ten.
vec2 plane = abs(face.y) > 0.7 ? worldPoint.xz
                               : vec2(abs(face.x) > 0.7 ? worldPoint.z : worldPoint.x, worldPoint.y);
vec2 pixel = max(fwidth(plane), 1e-5);
vec2 fine = 1.0 - min(abs(fract(plane - 0.5) - 0.5) / pixel, 1.0);
vec2 bold = 1.0 - min(abs(fract(plane / 10.0 - 0.5) - 0.5) * 10.0 / pixel, 1.0);
float fade = 1.0 - smoothstep(0.04, 0.2, max(pixel.x, pixel.y));
float line = max(max(fine.x, fine.y) * fade * 0.6, max(bold.x, bold.y) * step(0.7, abs(face.y)));
paint *= 1.0 + line * (abs(face.y) > 0.7 ? 0.35 : -0.22);

// What is far from the fight is only background.
solid = max(solid, smoothstep(3.0, 3.8, ground.y));

// One almost unlit colour makes a hollow shape look solid.
if (!isCut) solid = 0.0;
diffuseColor.rgb = mix(paint, vec3(0.002), solid);
totalEmissiveRadiance = kSolid * solid;
