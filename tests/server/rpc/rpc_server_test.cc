// The gRPC server and the C++ client together, over loopback.
#include "server/rpc/rpc_server.h"

#include <cmath>

#include <gmock/gmock.h>
#include <grpcpp/create_channel.h>
#include <grpcpp/security/credentials.h>

#include "clients/cpp/client.h"
#include "core/base/status.h"
#include "enfilade/v1/match_service.grpc.pb.h"
#include "server/host/control.h"
#include "server/host/match_driver.h"
#include "server/host/sessions/send_pool.h"
#include "server/replication/points.h"
#include "tests/server/host/rig.h"

namespace enfilade {
namespace {

using testing::HasSubstr;

class Served {
 public:
  explicit Served(const std::string& yaml = kOpenField)
      : rig(yaml),
        driver_(rig.registry().Find("").value(), executor_, send_pool),
        server(RpcServer::Start({"127.0.0.1", 0}, rig.registry(), send_pool, control).value()),
        client(server->address().ToString()) {}

  std::unique_ptr<v1::MatchService::Stub> BareStub() const {
    grpc::ChannelArguments arguments;
    arguments.SetInt(GRPC_ARG_ENABLE_HTTP_PROXY, 0);
    return v1::MatchService::NewStub(grpc::CreateCustomChannel(
        server->address().ToString(), grpc::InsecureChannelCredentials(), arguments));
  }

  Rig rig;
  SendPool send_pool{1};

 private:
  SerialExecutor executor_;
  MatchDriver driver_;
  MatchRegistry directed_;

 public:
  Control control{directed_, executor_, send_pool, nullptr};
  std::unique_ptr<RpcServer> server;
  client::Client client;
};

absl::Status ReadToTheEnd(client::WatchStream& stream) {
  absl::Status status;
  while (status.ok()) status = stream.Next();
  return status;
}

TEST(RpcServer, LetsAPlayerMoveAndASpectatorSeeItLeave) {
  Served served;
  const auto watch = served.client.Watch({}).value();
  auto play = served.client.Play({}).value();
  ASSERT_EQ(play->Next(), absl::OkStatus());
  const double start = play->view().snapshot().player().character().position().x();
  v1::PlayerInput input;
  input.set_move_x(1);
  while (play->view().snapshot().player().last_input() < 5) {
    play->Send(input);
    ASSERT_EQ(play->Next(), absl::OkStatus());
  }
  EXPECT_GT(play->view().snapshot().player().character().position().x(), start);
  play.reset();
  while (std::ranges::none_of(watch->view().snapshot().events(), &v1::Event::has_removed)) {
    ASSERT_EQ(watch->Next(), absl::OkStatus());
  }
  EXPECT_TRUE(watch->view().characters().empty());
}

TEST(RpcServer, CarriesOnAfterAnInputWithInfinity) {
  Served served;
  const auto bad = served.client.Play({}).value();
  v1::PlayerInput input;
  input.set_move_z(INFINITY);
  bad->Send(input);
  const absl::Status status = ReadToTheEnd(*bad);
  EXPECT_TRUE(absl::IsInvalidArgument(status));
  EXPECT_THAT(MessageOf(status), HasSubstr("move_z"));
  EXPECT_EQ(served.client.Play({}).value()->Next(), absl::OkStatus());
}

TEST(RpcServer, StreamsOneWayForAnEmptyRequest) {
  Served served(kExecution);
  grpc::ClientContext context;
  const auto call = served.BareStub()->Watch(&context, {});
  v1::WatchResponse response;
  ASSERT_TRUE(call->Read(&response));
  EXPECT_EQ(response.match().tick_rate(), 30);
  // More than an acknowledged stream would get.
  for (int i = 0; i < 12; ++i) ASSERT_TRUE(call->Read(&response));
  EXPECT_EQ(response.snapshot().characters(0).name(), "squad.1");
  EXPECT_EQ(response.snapshot().characters(0).weapon(), "assault-rifle-b");
  context.TryCancel();
}

TEST(RpcServer, DescribesTheMatchAndItsLevel) {
  Served served(kExecution);
  const Level& level = *served.rig.match().model().level;
  const v1::MatchInfo info = served.client.GetMatch().value();
  const auto rifleman = std::ranges::find_if(
      info.archetypes(), [](const auto& archetype) { return archetype.name() == "rifleman"; });
  ASSERT_NE(rifleman, info.archetypes().end());
  EXPECT_EQ(rifleman->animation_type(), "machine_gun");
  EXPECT_EQ(rifleman->run_speed(), 4.5);
  const v1::GetLevelResponse described = served.client.GetLevel().value();
  EXPECT_EQ(described.triangles_size(), 3 * level.mesh().triangles.size());
  EXPECT_EQ(described.polygons_size(), level.navmesh().poly_count());
  EXPECT_EQ(described.spawns_size(), 3);
  EXPECT_TRUE(absl::IsNotFound(served.client.GetLevel("other").status()));
}

TEST(RpcServer, AnswersPathAndSightQueries) {
  Served served;
  v1::FindPathRequest path;
  WritePoint({3, 0, 4}, *path.mutable_to());
  EXPECT_NEAR(served.client.FindPath(path).get()->path().length(), 5, 0.01);
  path.mutable_from()->set_y(NAN);
  EXPECT_THAT(MessageOf(served.client.FindPath(path).get().status()), HasSubstr("from holds nan"));

  v1::CheckSightRequest sight;
  for (const float height : {1.0F, -5.0F}) {
    v1::SightLine& line = *sight.add_lines();
    WritePoint({0, 1, 0}, *line.mutable_from());
    WritePoint({3, height, 4}, *line.mutable_to());
  }
  const v1::CheckSightResponse answers = served.client.CheckSight(sight).get().value();
  EXPECT_TRUE(answers.answers(0).clear());
  EXPECT_FALSE(answers.answers(1).clear());
}

TEST(Client, MayBeDestroyedWhileItsQueryIsInFlight) {
  Served served;
  for (int i = 0; i < 50; ++i) {
    auto answer = client::Client(served.server->address().ToString()).FindPath({});
    EXPECT_EQ(answer.get()->path().status(), v1::PathAnswer::COMPLETE);
  }
}

TEST(RpcServer, RefusesAPortInUse) {
  Served served;
  const auto second = RpcServer::Start(served.server->address(), served.rig.registry(),
                                       served.send_pool, served.control);
  EXPECT_THAT(MessageOf(second.status()), HasSubstr("already in use"));
}

TEST(RpcServer, TellsClientsWhyItStops) {
  Served served;
  const auto play = served.client.Play({}).value();
  served.send_pool.EndAll(absl::UnavailableError("closing time"));
  EXPECT_EQ(ReadToTheEnd(*play), absl::UnavailableError("closing time"));
}

}  // namespace
}  // namespace enfilade
