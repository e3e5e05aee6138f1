// A mesh in Embree: the oracle for our rays in tests, and their peer in the benchmark.
#pragma once

#include <cstring>
#include <optional>

#include <embree3/rtcore.h>

#include "core/level/geometry/mesh.h"

namespace enfilade {

class EmbreeScene {
 public:
  explicit EmbreeScene(const Mesh& mesh) {
    RTCGeometry geometry = rtcNewGeometry(device_, RTC_GEOMETRY_TYPE_TRIANGLE);
    Upload(geometry, RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, mesh.vertices);
    Upload(geometry, RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, mesh.triangles);
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene_, geometry);
    rtcReleaseGeometry(geometry);
    rtcSetSceneBuildQuality(scene_, RTC_BUILD_QUALITY_HIGH);
    rtcCommitScene(scene_);
  }
  EmbreeScene(const EmbreeScene&) = delete;
  EmbreeScene& operator=(const EmbreeScene&) = delete;
  ~EmbreeScene() {
    rtcReleaseScene(scene_);
    rtcReleaseDevice(device_);
  }

  bool Occluded(Vec3 from, Vec3 to) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRay ray = RayBetween(from, to);
    rtcOccluded1(scene_, &context, &ray);
    return ray.tfar < 0;
  }

  // How far along the ray the first hit is.
  std::optional<float> Cast(Vec3 from, Vec3 to) const {
    RTCIntersectContext context;
    rtcInitIntersectContext(&context);
    RTCRayHit query{RayBetween(from, to), {.geomID = RTC_INVALID_GEOMETRY_ID}};
    rtcIntersect1(scene_, &context, &query);
    if (query.hit.geomID == RTC_INVALID_GEOMETRY_ID) return std::nullopt;
    return query.ray.tfar;
  }

 private:
  template <typename T>
  static void Upload(RTCGeometry geometry, RTCBufferType type, RTCFormat format,
                     const std::vector<T>& values) {
    void* buffer = rtcSetNewGeometryBuffer(geometry, type, 0, format, sizeof(T), values.size());
    std::memcpy(buffer, values.data(), values.size() * sizeof(T));
  }

  static RTCRay RayBetween(Vec3 from, Vec3 to) {
    const Vec3 span = to - from;
    return {.org_x = from.x,
            .org_y = from.y,
            .org_z = from.z,
            .dir_x = span.x,
            .dir_y = span.y,
            .dir_z = span.z,
            .tfar = 1,
            .mask = ~0U};
  }

  RTCDevice device_ = rtcNewDevice("threads=1");
  RTCScene scene_ = rtcNewScene(device_);
};

}  // namespace enfilade
