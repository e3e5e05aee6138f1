using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Linq;
using System.Numerics;
using Enfilade.V1;

namespace Enfilade.Tests
{
    /// <summary>A player, on a real server.</summary>
    internal static class PlayerTests
    {
        public static void PlaysAModeWithAToken()
        {
            using var server = Stage.As("PLAYER", Stage.Address.Replace("127.0.0.1", "localhost"));
            using Player player = server.Play(new Join { Name = "grace" });
            List<Event> events = Stage.EventsOf(player);
            player.Until(() => player.IsPlaying);
            Character own = player.Snapshot.Player.Character.Clone();
            Expect.Equal(own.Name, "grace");
            Expect.Equal(player.Snapshot.Mode.Kind, "domination");

            (player.Input.MoveZ, player.Input.Fire) = (1, true);
            player.Until(() => events.Any(each => each.Actor == "grace" && each.Shot != null));
            player.Until(() => player.Snapshot.Player.Character.Position.Z > own.Position.Z + 0.5);
            Expect.That(player.Shown.ToArray().Any(other => !other.IsPlayer), "it would see bots");

            // It is a mode: the bots score for the areas that they hold.
            using Server director = Stage.As("DIRECTOR");
            using Spectator spectator = director.Watch();
            List<Event> seen = Stage.EventsOf(spectator);
            spectator.Until(() =>
            {
                player.Poll();
                return seen.Any(each => each.Scored != null);
            });
        }

        public static void PredictionLeadsTheServerAndStopsAtABlocker()
        {
            using var stage = new Stage(
                Stage.Range + "blockers: {gate: {at: [4, 0, 0], size: [0.2, 3, 10]}}");
            Player player = stage.Play();
            var corrections = new List<float>();
            player.SnapshotArrived += _ => corrections.Add(player.Correction);
            player.Input.MoveX = 1;
            float farthest = 0;
            bool hasLed = false;
            player.Until(() =>
            {
                farthest = Math.Max(farthest, player.Position.X);
                hasLed |= player.Position.X > player.Snapshot.Player.Character.Position.X;
                return corrections.Count > 60;
            });
            Expect.That(hasLed, "it would move before the server does");
            Expect.That(farthest is > 3 and < 3.9f, $"{farthest} would be just short of the gate");
            Expect.Near(player.Position, stage.Truth("ada")!.Position.ToVector(), 0.01);
            // An input that is late is repeated by the server, so a few corrections are right.
            Expect.That(corrections.Count(meters => meters > 0.001) < 10, "most would be exact");
        }

        public static void AButtonThatIsDownForOnePollFiresOnce()
        {
            using var stage = new Stage(Stage.Range);
            Player player = stage.Play();
            List<Event> events = Stage.EventsOf(player);
            player.Input.WeaponSlot = 1; // The pistol, which fires once for each pull.
            player.PollForTicks(45);
            for (int pull = 0; pull < 3; pull++)
            {
                player.Input.Fire = true;
                player.Poll();
                player.Input.Fire = false;
                player.PollForTicks(20);
            }
            Expect.Equal(events.Count(each => each.Shot != null), 3);
        }

        public static void FollowsNewRulesAndNewRounds()
        {
            using var stage = new Stage(Stage.Range);
            Player player = stage.Play();
            int kind = (int)player.Snapshot.Player.Character.ArchetypeIndex;
            var patch = new PatchDefinitions { Sets = { "character_classes.soldier.run_speed=2" } };
            stage.Command(new Command { Patch = patch });
            player.Until(() => player.Match.Archetypes[kind].RunSpeed == 2);

            player.Input.MoveX = 1;
            player.Until(() => player.Position.X > 1.5);
            player.Input.MoveX = 0;
            stage.Call<StartRoundResponse>(new StartRoundRequest { MatchId = stage.Id });
            player.Until(() => player.Snapshot.Round == 2 && player.IsPlaying);
            Expect.Near(player.Position, Vector3.Zero, 0.7);
            Expect.That(player.ShownTick <= player.Snapshot.Tick, "it would show the new round");
        }

        public static void SignalsReachTheMatch()
        {
            using var stage = new Stage(Stage.Range + "player_signals: [wave]");
            Player player = stage.Play();
            Puppeteer watcher = stage.Puppeteer();
            List<Event> events = Stage.EventsOf(watcher);
            Expect.Throws<ArgumentException>(() => player.Send(new() { Ack = 1 }), "Ack");
            player.Send(new PlayRequest { Signals = { "wave" } });
            player.Poll();
            watcher.Until(() => events.Any(each => each.Signal is { Name: "wave", Sender: "ada" }));
            player.Send(new PlayRequest { Signals = { "shout" } });
            Expect.Ends(player, StatusCode.PermissionDenied, "shout");
        }

        public static void APauseIsNotALossAndTheBodyWaits()
        {
            using var stage = new Stage(Stage.Range);
            Player player = stage.Play();
            int losses = 0;
            player.Lost += _ => losses++;
            stage.Call<SetPaceResponse>(new SetPaceRequest { MatchId = stage.Id, Paused = true });
            player.Input.MoveX = 1;
            var paused = Stopwatch.StartNew();
            player.Until(() => paused.Elapsed.TotalSeconds > 6);
            Expect.Equal(losses, 0);
            Expect.That(player.Position.X < 4, "it would not run on through the pause");
            stage.Call<SetPaceResponse>(new SetPaceRequest { MatchId = stage.Id, Paused = false });
            player.Until(() => player.Snapshot.Player.Character.Position.X > 5);
        }

        public static void ClosingFromAnEventGivesTheBodyUpAtOnce()
        {
            using var stage = new Stage(Stage.Range + "resume_time: 300");
            Player player = stage.Play();
            player.SnapshotArrived += _ => player.Dispose();
            player.Until(() => player.State == ClientState.Closed);
            player.Until(() => stage.Truth("ada") == null);
        }
    }
}
