// Colours an untextured level by what each surface is to a soldier. It runs inside main().
vec3 face = faceNormal();
vec2 ground = floorAt(worldPoint);
float rise = worldPoint.y - ground.x;

const vec3 kFloor = vec3(0.135, 0.155, 0.185);
const vec3 kUpperFloor = vec3(0.27, 0.30, 0.33);
const vec3 kOutOfPlay = vec3(0.03, 0.036, 0.048);
const vec3 kWall = vec3(0.50, 0.50, 0.50);
const vec3 kTop = vec3(0.62, 0.52, 0.36);

vec3 paint;
if (abs(face.y) < 0.7) {
  // Darker towards the floor, as in a real corner.
  paint = kWall * mix(0.6, 1.0, smoothstep(0.0, 1.6, abs(rise)));
} else if (rise > 0.55) {
  paint = rise < 1.7 ? kTop : kWall;
} else {
  paint = mix(kFloor, kUpperFloor, clamp((worldPoint.y - floorRange.x) / floorRange.y, 0.0, 1.0));
  paint = mix(paint, kOutOfPlay, smoothstep(0.55, 0.9, ground.y));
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

// The inside of something that has been cut open.
if (!gl_FrontFacing) paint *= 0.3;
diffuseColor.rgb = paint;
