#include <gtest/gtest.h>

#include "server/host/pacer.h"
#include "server/host/seats/input_queue.h"
#include "server/replication/feed.h"

namespace enfilade {
namespace {

v1::PlayerInput NumberedInput(uint32_t sequence) {
  v1::PlayerInput input;
  input.set_sequence(sequence);
  input.set_move_x(1);
  return input;
}

TEST(Pacer, RunsAtAnotherSpeedFromARestart) {
  Pacer pacer(TickRate{30}, Instant());
  const Instant resumed = Instant() + std::chrono::hours(1);
  pacer.Restart(resumed, 4);
  for (int tick = 0; tick < 120; ++tick) pacer.OnTickDone(pacer.NextDue());
  EXPECT_EQ(pacer.NextDue(), resumed + std::chrono::seconds(1));
  EXPECT_EQ(pacer.counts().overruns, 0);
}

TEST(Pacer, DoesNotDrift) {
  Pacer pacer({30}, Instant());
  for (int tick = 0; tick < 30 * 3600; ++tick) {
    pacer.OnTickDone(pacer.NextDue() + std::chrono::milliseconds(7));
  }
  EXPECT_EQ(pacer.NextDue(), Instant(std::chrono::hours(1)));
  EXPECT_EQ(pacer.counts().overruns, 0);
}

TEST(Pacer, CatchesUpOnlyAQuarterOfASecond) {
  Pacer pacer({40}, Instant());
  const Instant after_stall(std::chrono::milliseconds(5010));
  while (pacer.NextDue() <= after_stall) pacer.OnTickDone(after_stall);
  EXPECT_EQ(pacer.counts().ticks, 12);
  EXPECT_EQ(pacer.counts().overruns, 11);
  EXPECT_EQ(pacer.counts().ticks + pacer.counts().dropped, 201);
}

TEST(InputQueue, HoldsTheLastInputBrieflyAndThenStandsStill) {
  InputQueue queue({40});
  EXPECT_FALSE(queue.Pop());
  v1::PlayerInput input = NumberedInput(1);
  input.set_roll(true);
  input.set_facing(90);
  queue.Push(input);
  EXPECT_TRUE(queue.Pop()->roll());
  for (int tick = 0; tick < 10; ++tick) {
    const v1::PlayerInput held = queue.Pop().value();
    EXPECT_EQ(held.move_x(), 1);
    EXPECT_FALSE(held.roll());
  }
  const v1::PlayerInput still = queue.Pop().value();
  EXPECT_EQ(still.move_x(), 0);
  EXPECT_EQ(still.facing(), 90);
  EXPECT_FALSE(queue.Pop());
}

TEST(InputQueue, ShedsTheDelayThatABurstLeaves) {
  InputQueue queue({30});
  uint32_t sent = 0;
  while (sent < 6) queue.Push(NumberedInput(++sent));
  for (int tick = 0; tick < 30; ++tick) {
    queue.Push(NumberedInput(++sent));
    queue.Pop();
  }
  EXPECT_EQ(queue.last_sequence(), sent);
}

TEST(InputQueue, LosesNothingOfInputsThatComeInThrees) {
  InputQueue queue({30});
  for (uint32_t tick = 1; tick <= 90; ++tick) {
    for (uint32_t i = 0; tick % 3 == 1 && i < 3; ++i) queue.Push(NumberedInput(tick + i));
    EXPECT_EQ(queue.Pop()->sequence(), tick);
  }
}

TEST(InputQueue, MovesNobodyTwiceForInputsThatAStallKeptBack) {
  InputQueue queue({30});
  uint32_t sent = 0;
  while (sent < 10) {
    queue.Push(NumberedInput(++sent));
    queue.Pop();
  }
  // Of the next four ticks, only the third has an input.
  for (int tick = 0; tick < 4; ++tick) {
    if (tick == 2) queue.Push(NumberedInput(++sent));
    EXPECT_EQ(queue.Pop()->move_x(), 1);
  }
  v1::PlayerInput shot = NumberedInput(++sent);
  shot.set_fire(true);
  queue.Push(shot);
  while (sent < 15) queue.Push(NumberedInput(++sent));
  const v1::PlayerInput fifteenth = queue.Pop().value();
  EXPECT_EQ(fifteenth.sequence(), 15);
  EXPECT_TRUE(fifteenth.fire());
}

TEST(InputQueue, TakesNeitherBunchesNorARestForAStall) {
  for (const auto& [fed_ticks, starved_ticks] : {std::pair{3, 2}, std::pair{10, 20}}) {
    InputQueue queue({30});
    uint32_t sent = 0;
    for (int tick = 0; tick < fed_ticks + starved_ticks; ++tick) {
      if (tick < fed_ticks) queue.Push(NumberedInput(++sent));
      queue.Pop();
    }
    for (uint32_t i = 1; i <= 3; ++i) queue.Push(NumberedInput(sent + i));
    for (uint32_t i = 1; i <= 3; ++i) EXPECT_EQ(queue.Pop()->sequence(), sent + i);
  }
}

TEST(InputQueue, KeepsThePressesOfDroppedInputs) {
  InputQueue queue({30});
  v1::PlayerInput shot = NumberedInput(1);
  shot.set_fire(true);
  shot.set_reload(true);
  shot.set_facing(45);
  queue.Push(shot);
  for (uint32_t sequence = 2; sequence < 100; ++sequence) queue.Push(NumberedInput(sequence));
  EXPECT_EQ(queue.size(), 8);
  const v1::PlayerInput merged = queue.Pop().value();
  EXPECT_TRUE(merged.fire() && merged.reload());
  EXPECT_EQ(merged.facing(), 45);
  EXPECT_FALSE(queue.Pop()->fire());
}

TEST(Feed, KeepsOneFrameAndRefusesAReaderWhoseEventsAreGone) {
  Feed feed;
  auto frame = std::make_shared<TickFrame>();
  const std::weak_ptr<TickFrame> first = frame;
  feed.Publish(std::move(frame), {}, Instant());
  feed.Publish(std::make_shared<TickFrame>(), {}, Instant(Feed::kLogDuration));
  EXPECT_TRUE(first.expired());
  EXPECT_EQ(feed.Since(0)->events.size(), 2);
  feed.Publish(std::make_shared<TickFrame>(), {}, Instant(3 * Feed::kLogDuration));
  EXPECT_TRUE(absl::IsResourceExhausted(feed.Since(0).status()));
  // The frame that a long pause ended on is still there.
  EXPECT_EQ(feed.Since(1)->position, 3);
}

}  // namespace
}  // namespace enfilade
