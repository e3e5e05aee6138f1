#include "server/ops/listen_address.h"

#include <gtest/gtest.h>

namespace enfilade {
namespace {

TEST(ListenAddress, KnowsLoopbackFromTheRest) {
  for (const char* text : {"127.0.0.1:0", "127.8.0.1:80", "localhost:1", "[::1]:65535"}) {
    EXPECT_TRUE(ParseListenAddress(text).value().IsLoopback()) << text;
  }
  for (const char* text : {"0.0.0.0:1", "[::]:1", "192.0.2.1:1"}) {
    EXPECT_FALSE(ParseListenAddress(text).value().IsLoopback()) << text;
    EXPECT_EQ(ParseListenAddress(text)->ToString(), text);
  }
}

TEST(ListenAddress, RefusesWhatIsNoAddress) {
  for (const char* text :
       {"", "80", ":80", "127.0.0.1", "127.0.0.1:65536", "127.0.0.1.example:1"}) {
    EXPECT_TRUE(absl::IsInvalidArgument(ParseListenAddress(text).status())) << text;
  }
}

}  // namespace
}  // namespace enfilade
