#include <gtest/gtest.h>

#include "server/ops/access/client_addresses.h"
#include "server/ops/access/join_gate.h"

namespace enfilade {
namespace {

ClientKey KeyOfText(const std::string& peer, const std::string& forwarded_for = "") {
  ClientAddresses addresses;
  EXPECT_TRUE(addresses.Trust("10.16.0.0/12").ok());
  return addresses.KeyOf(ReadIpAddress(peer), forwarded_for);
}

TEST(ClientAddresses, AnIpv6NetworkIsOneClientAndEachIpv4AddressIsOne) {
  EXPECT_EQ(KeyOfText("2001:db8:0:1::5"), KeyOfText("[2001:db8:0:1:ffff::9]:80"));
  EXPECT_NE(KeyOfText("2001:db8:0:1::5"), KeyOfText("2001:db8:0:2::5"));
  EXPECT_EQ(KeyOfText("192.0.2.1:5000"), KeyOfText("::ffff:192.0.2.1"));
  EXPECT_NE(KeyOfText("::ffff:192.0.2.1"), KeyOfText("::ffff:192.0.2.2"));
}

TEST(ClientAddresses, OnlyTheTrustedMaySpeakForOthers) {
  for (const char* trusted : {"127.0.0.1", "::1", "::ffff:127.0.0.1", "10.31.2.3"}) {
    EXPECT_EQ(KeyOfText(trusted), std::nullopt);
    EXPECT_EQ(KeyOfText(trusted, "127.0.0.1, 192.0.2.1, 10.16.0.1"), KeyOfText("192.0.2.1"));
    EXPECT_NE(KeyOfText(trusted, "unknown"), std::nullopt);
  }
  EXPECT_EQ(KeyOfText("10.32.0.1", "127.0.0.1"), ReadIpAddress("10.32.0.1"));
  for (const char* bad : {"proxy", "10.0.0.0/33", "::/129", "10.0.0.0/", "10.0.0.1:80"})
    EXPECT_FALSE(ClientAddresses().Trust(bad).ok()) << bad;
}

TEST(JoinGate, JoinsComeBackWithTimeAndPlacesWhenPlayersLeave) {
  const auto gate = std::make_shared<JoinGate>(/*most_players=*/1, /*joins_per_minute=*/3);
  const ClientKey client = KeyOfText("192.0.2.1");
  JoinGate::Time now = JoinGate::Time() + std::chrono::hours(1);
  {
    const auto held = gate->Admit(client, false, now);
    EXPECT_TRUE(held.ok());
    EXPECT_FALSE(gate->Admit(client, true, now).ok());
    EXPECT_TRUE(gate->Admit(KeyOfText("192.0.2.2"), false, now).ok());
  }
  for (const bool admitted : {true, true, false})
    EXPECT_EQ(gate->Admit(client, false, now).ok(), admitted);
  EXPECT_TRUE(gate->Admit(client, true, now).ok());
  now += std::chrono::seconds(20);
  for (const bool admitted : {true, false})
    EXPECT_EQ(gate->Admit(client, false, now).ok(), admitted);

  gate->Close();
  EXPECT_TRUE(absl::IsUnavailable(gate->Admit(std::nullopt, false, now).status()));
  EXPECT_TRUE(gate->Admit(client, true, now).ok());
}

}  // namespace
}  // namespace enfilade
