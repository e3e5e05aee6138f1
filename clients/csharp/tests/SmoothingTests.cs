using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Enfilade.Motion;
using Enfilade.V1;

namespace Enfilade.Tests
{
    /// <summary>What is drawn of a runner whose row is held, or whose snapshots are late.</summary>
    internal static class SmoothingTests
    {
        private const uint TickRate = 30;
        private const float Speed = 3;
        private const float MetersATick = Speed / TickRate;
        private const float MetersAFrame = MetersATick / 2;

        public static void AHeldRunnerRunsOn()
        {
            var screen = new Screen();
            for (uint tick = 0; tick < 90; tick++) screen.Show(tick, Running(tick - tick % 20));
            foreach (float step in screen.Steps(from: 30)) Expect.Near(step, MetersAFrame, 0.005);
            Expect.Near(screen.X, screen.Interpolation.ShownTick * MetersATick, 0.001);
        }

        public static void AGuessEndsAfterASecond()
        {
            var screen = new Screen();
            for (uint tick = 0; tick < 120; tick++) screen.Show(tick, Running(0));
            Expect.Near(screen.X, Speed, 0.001);
            Expect.Equal(screen.Interpolation.Shown[0].Velocity, Vector3.Zero);
        }

        public static void AWrongGuessIsEasedAway()
        {
            var screen = new Screen();
            for (uint tick = 0; tick < 90; tick++)
                screen.Show(tick, tick < 30 ? Running(0) : Standing(0.5f));
            Expect.Near(screen.Drawn.Max(), 2.9, 0.1);
            foreach (float step in screen.Steps(from: 1)) Expect.Near(step, 0, 0.3);
            Expect.Near(screen.X, 0.5, 0.001);
        }

        public static void ATeleportAndARespawnAreShownAtOnce()
        {
            foreach (var (x, respawns) in new[] { (20f, false), (4f, true) })
            {
                var screen = new Screen();
                for (uint tick = 0; tick < 30; tick++)
                    screen.Show(tick, Standing(tick < 10 ? 0 : x), respawns && tick == 10);
                Expect.That(screen.Drawn.All(each => each == 0 || each == x), "it would not glide");
                Expect.Equal(screen.X, x);
            }
        }

        public static void ASpectatorIsShownNoGuess()
        {
            var screen = new Screen { IsPlayer = false };
            for (uint tick = 0; tick < 30; tick++) screen.Show(tick, Running(0));
            Expect.Equal(screen.Drawn.Max(), 0);
        }

        public static void APlayerCoastsThroughStallsAfterTheFirst()
        {
            Screen screen = AfterStalls(isPlayer: true);
            foreach (float step in screen.Steps(from: 120)) Expect.Near(step, MetersAFrame, 0.01);
            Expect.That(screen.Steps(from: 50).Min() < MetersAFrame / 2, "the first would show");
        }

        public static void APauseEndsOnTheLatestTick()
        {
            foreach (bool isPlayer in new[] { true, false })
            {
                Screen screen = AfterStalls(isPlayer);
                for (int frame = 0; frame < 120; frame++) screen.Draw();
                Expect.Equal(screen.Interpolation.ShownTick, 119);
                Expect.Near(screen.X, 119 * MetersATick, 1e-5);
                Expect.Equal(screen.Drawn.Max() > screen.X, isPlayer);
            }
        }

        public static void APauseOnAGoodNetworkIsNotOvershot()
        {
            var screen = new Screen();
            for (uint tick = 0; tick < 30; tick++) screen.Show(tick, Running(tick));
            for (int frame = 0; frame < 120; frame++) screen.Draw();
            Expect.Near(screen.Drawn.Max(), 29 * MetersATick, 1e-5);
        }

        // Ticks 30 to 35 come together, and so do 90 to 95.
        private static Screen AfterStalls(bool isPlayer)
        {
            var screen = new Screen { IsPlayer = isPlayer };
            uint next = 0;
            for (uint tick = 0; tick < 120; tick++)
            {
                for (; tick % 60 is < 30 or >= 35 && next <= tick; next++)
                    screen.Receive(next, Running(next));
                screen.Draw();
                screen.Draw();
            }
            return screen;
        }

        private static CharacterState Standing(float x) =>
            new() { Id = 1, Name = "ada", Position = new(x, 0, 0) };

        private static CharacterState Running(uint tick)
        {
            CharacterState runner = Standing(tick * MetersATick);
            runner.Velocity = new(Speed, 0, 0);
            return runner;
        }

        /// <summary>Draws one character at 60 frames a second, and remembers where.</summary>
        private sealed class Screen
        {
            public bool IsPlayer { get; set; } = true;

            public Interpolation Interpolation { get; } = new();

            public List<float> Drawn { get; } = new();

            public float X => Drawn[^1];

            public IEnumerable<float> Steps(int from) =>
                Drawn.Skip(from).Zip(Drawn.Skip(from - 1), (x, before) => x - before);

            public void Show(uint tick, CharacterState row, bool spawns = false)
            {
                Receive(tick, row, spawns);
                Draw();
                Draw();
            }

            public void Receive(uint tick, CharacterState row, bool spawns = false)
            {
                var snapshot = new Snapshot { Tick = tick, ServerTime = (double)tick / TickRate };
                if (IsPlayer) snapshot.Player = new PlayerState();
                if (spawns) snapshot.Events.Add(new Event { Actor = row.Name, Spawned = new() });
                Interpolation.Add(snapshot, new[] { row }, TickRate);
            }

            public void Draw()
            {
                Interpolation.Advance(1 / 60.0);
                Drawn.Add(Interpolation.Shown[0].Position.X);
            }
        }
    }
}
