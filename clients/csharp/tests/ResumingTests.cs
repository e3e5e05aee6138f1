using System;
using System.Collections.Generic;
using Enfilade.V1;

namespace Enfilade.Tests
{
    /// <summary>What clients do when the network fails.</summary>
    internal static class ResumingTests
    {
        public static void ACutConnectionGivesTheSameBodyBack() =>
            ExpectToResume(relay => relay.Cut(), _ => { });

        public static void SoDoesOneThatFallsSilent() =>
            ExpectToResume(relay => relay.GoSilent(), relay => relay.Mend());

        public static void OnceTheBodyHasGoneThePlayerJoinsAfresh()
        {
            using var stage = new Stage(Stage.Range + "resume_time: 0.1");
            using var relay = new Relay();
            Player player = stage.Play(relay.Address);
            uint id = player.Snapshot.Player.Character.Id;
            relay.Cut();
            player.Until(() => player.State == ClientState.Reconnecting);
            while (stage.Truth("ada") != null) System.Threading.Thread.Sleep(20);
            player.Until(() => player.IsPlaying);
            Expect.That(player.Snapshot.Player.Character.Id != id, "it would have a new body");
            Expect.Equal(player.Snapshot.Player.Character.Name, "ada");
        }

        public static void AnotherClientTakesTheBodyOverAndKeepsIt()
        {
            using var stage = new Stage(Stage.Range);
            Player first = stage.Play();
            first.PollForTicks(10);
            uint id = first.Snapshot.Player.Character.Id;
            Player second = stage.Play(resumeToken: first.ResumeToken);
            Expect.Ends(first, StatusCode.Aborted, "resumed");
            Expect.Equal(second.Snapshot.Player.Character.Id, id);
            second.Input.MoveX = 1;
            second.Until(() => second.Snapshot.Player.Character.Position.X > 1);
        }

        public static void ItGivesUpOnAServerThatStaysAway()
        {
            using var stage = new Stage(Stage.Range);
            var relay = new Relay();
            Player player = stage.Play(relay.Address);
            player.ReconnectFor = TimeSpan.FromSeconds(1);
            relay.Dispose();
            player.Until(() => player.State == ClientState.Reconnecting);
            Expect.Ends(player, StatusCode.Unavailable, relay.Address);
        }

        public static void AHostGetsItsPuppetsBackFromItsLostStream()
        {
            using var stage = new Stage(Stage.Range);
            using var relay = new Relay();
            Puppeteer host = stage.Puppeteer(relay.Address);
            var hero = new Puppet { Name = "hero", Faction = "blue", At = new Vec3() };
            host.Set(new Puppet(hero) { Name = "extra" });
            host.SnapshotArrived += _ => host.Set(hero);
            host.Until(() => host.Characters.Length == 2);

            relay.GoSilent();
            host.Until(() => host.State == ClientState.Reconnecting);
            relay.Mend();
            hero.At.X = 5;
            host.Until(() => host.Characters.Length == 1 && host.Characters[0].Position.X == 5);
            Expect.That(!host.Remove("extra"), "it would have gone with the old stream");
        }

        private static void ExpectToResume(Action<Relay> fail, Action<Relay> mend)
        {
            using var stage = new Stage(Stage.Range);
            using var relay = new Relay();
            Player player = stage.Play(relay.Address);
            var story = new List<string>();
            player.Lost += error => story.Add($"lost {error.Code}");
            player.Opened += _ => story.Add("opened");
            player.Input.MoveX = 1;
            player.Until(() => player.Snapshot.Player.Character.Position.X > 2);
            Character before = player.Snapshot.Player.Character.Clone();

            fail(relay);
            player.Until(() => player.State == ClientState.Reconnecting);
            mend(relay);
            player.Until(() => player.IsPlaying);
            Character after = player.Snapshot.Player.Character.Clone();
            Expect.Equal(string.Join(", ", story), "lost Unavailable, opened");
            Expect.Equal(after.Id, before.Id);
            Expect.That(after.Position.X >= before.Position.X, "it would be where it was left");
            player.Until(() => player.Snapshot.Player.Character.Position.X > after.Position.X + 2);
        }
    }
}
