#include "server/web/access.h"

#include <gtest/gtest.h>

namespace enfilade {
namespace {

bool AdmitsOnLoopback(const std::string& host, const std::optional<std::string>& origin = {}) {
  return CheckHostAndOrigin({"127.0.0.1", 8080}, host, origin).ok();
}

TEST(WebAccess, AdmitsEveryNameForLoopbackOnAnyPort) {
  for (const char* host : {"127.0.0.1:8080", "LocalHost:9000", "localhost", "[::1]:80", "[::1]"}) {
    EXPECT_TRUE(AdmitsOnLoopback(host)) << host;
    EXPECT_TRUE(AdmitsOnLoopback(host, std::string("http://") + host)) << host;
  }
}

TEST(WebAccess, RefusesOtherNamesOnLoopback) {
  for (const char* host : {"", "game.example", "localhost.example:8080", "127.0.0.1.example"}) {
    EXPECT_FALSE(AdmitsOnLoopback(host, std::string("http://") + host)) << host;
  }
}

TEST(WebAccess, RefusesEveryOtherOrigin) {
  for (const char* origin : {"", "null", "http://game.example", "http://localhost:8081"}) {
    EXPECT_FALSE(AdmitsOnLoopback("localhost:8080", origin)) << origin;
  }
}

TEST(WebAccess, AnOpenServerTakesAnyNameButStillOnlyItsOwnPage) {
  const ListenAddress open{"0.0.0.0", 8080};
  EXPECT_TRUE(CheckHostAndOrigin(open, "game.example", "https://game.example").ok());
  EXPECT_FALSE(CheckHostAndOrigin(open, "game.example", "https://other.example").ok());
}

}  // namespace
}  // namespace enfilade
