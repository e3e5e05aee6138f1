// walk HOST:PORT joins the server's match, walks for a second, and prints how many metres it went.
#include <cmath>
#include <iostream>

#include "clients/cpp/client.h"

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  enfilade::client::Client client(argv[1]);
  const auto opened = client.Play({});
  absl::Status status = opened.ok() ? (*opened)->Next() : opened.status();
  if (!status.ok()) {
    std::cerr << status << '\n';
    return 1;
  }

  enfilade::client::PlayStream& stream = **opened;
  const auto position = [&] { return stream.view().snapshot().player().character().position(); };
  const enfilade::v1::Vec3 start = position();
  for (int tick = 0; tick < 30 && status.ok(); ++tick) {
    enfilade::v1::PlayerInput input;
    input.set_move_z(1);
    stream.Send(input);
    status = stream.Next();
  }
  std::cout << std::hypot(position().x() - start.x(), position().z() - start.z()) << '\n';
  return status.ok() ? 0 : 1;
}
