// Whoever sends a match's frames on to clients.
#pragma once

namespace enfilade {

class FrameListener {
 public:
  virtual ~FrameListener() = default;

  // A match has a new frame, or has closed. Any thread may call it.
  virtual void Notify() = 0;
};

}  // namespace enfilade
