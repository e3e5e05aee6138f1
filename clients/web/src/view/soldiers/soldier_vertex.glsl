// Poses the shape of soldier_shape.ts, and lights it.
attribute vec3 part;  // Its bone, its side, and its share of the faction's colour.
uniform float ghostly;  // 1 in the pass that shows soldiers through walls.
varying vec4 tint;

const float kThigh = 1.0;
const float kShin = 2.0;
const float kArm = 3.0;
const float kGun = 4.0;
const float kKnee = 0.48;
const float kHip = 0.92;
const float kShoulder = 1.4;
const float kGrip = 0.2;

vec3 point;
vec3 outward;

// Tips what is above the joint forwards, and what hangs below it backwards.
void bend(float joint, float angle) {
  mat2 turn = mat2(cos(angle), sin(angle), -sin(angle), cos(angle));
  point.yz = turn * (point.yz - vec2(joint, 0.0)) + vec2(joint, 0.0);
  outward.yz = turn * outward.yz;
}

void main() {
  point = position;
  outward = normal;
  float bone = part.x;
  float crouch = pose.x;
  float swing = pose.y * part.y;
  float fall = state.x;
  float lean = 0.4 * crouch;

  if (bone == kGun) point = pose.w > 0.0 ? vec3(point.xy, mix(kGrip, point.z, pose.w)) : vec3(0, 1, 0);
  if (bone >= kArm) bend(kShoulder, -pose.z - lean);
  if (bone == kShin) bend(kKnee, 2.3 * crouch + 0.5 * abs(swing) - 0.7 * min(swing, 0.0));
  if (bone == kThigh || bone == kShin) {
    bend(kHip, -1.45 * crouch - swing);
  } else {
    bend(kHip, lean);
  }
  point.y -= 0.55 * crouch;
  bend(0.55, 6.2832 * state.y);
  bend(0.16, -1.5708 * fall);

  vec3 facing = turned(outward);
  float light = 0.62 + 0.2 * facing.y + 0.4 * max(dot(facing, vec3(-0.45, 0.8, 0.4)), 0.0);
  vec3 paint = mix(vec3(0.02, 0.022, 0.028), look.rgb, part.z);
  paint = mix(paint, paint * 0.22 + 0.035, fall) * light;
  tint = ghostly > 0.0 ? vec4(look.rgb, 0.4 * (1.0 - fall)) : vec4(paint, 1.0);

  vec3 world = place.xyz + turned(point) * look.w * growth();
  gl_Position = projectionMatrix * viewMatrix * vec4(world, 1.0);
}
