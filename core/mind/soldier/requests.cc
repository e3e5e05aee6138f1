#include "core/mind/soldier/requests.h"

namespace enfilade {

void Requests::Clear() {
  routes.clear();
  shots.clear();
  places.clear();
  marks.clear();
}

void Requests::Take(Requests& other) {
  routes.insert(routes.end(), other.routes.begin(), other.routes.end());
  shots.insert(shots.end(), other.shots.begin(), other.shots.end());
  places.insert(places.end(), other.places.begin(), other.places.end());
  marks.insert(marks.end(), other.marks.begin(), other.marks.end());
  other.Clear();
}

}  // namespace enfilade
