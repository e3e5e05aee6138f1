using System;
using System.Diagnostics;
using System.Threading;
using Enfilade.V1;
using Google.Protobuf;

namespace Enfilade.Tests
{
    /// <summary>
    /// Prints, as JSON, the garbage that a player makes at 60 frames a second in the server's own
    /// match. It counts every thread of the process, and so the socket too.
    /// </summary>
    internal static class AllocationBenchmark
    {
        private const int FrameRate = 60;
        private const int WarmingFrames = 15 * FrameRate;
        private const int MeasuredFrames = 30 * FrameRate;

        private static readonly Func<long> Meter = ChooseMeter();

        public static void Run()
        {
            CheckTheMeter();
            using Server server = Stage.As("PLAYER");
            using Player player = server.Play(new Join());
            player.Until(() => player.IsPlaying);
            long snapshots = 0, events = 0, characters = 0;
            void Count(Snapshot snapshot)
            {
                snapshots++;
                events += snapshot.Events.Count;
                characters += player.Characters.Length;
            }

            Play(player, WarmingFrames);
            player.SnapshotArrived += Count;
            long bytes = Allocated(() => Play(player, MeasuredFrames));
            player.SnapshotArrived -= Count;
            Expect.That(snapshots > 0 && player.IsPlaying, "it would have been playing");
            Console.WriteLine(FormattableString.Invariant($@"{{
  ""bytes_a_frame"": {(double)bytes / MeasuredFrames:F1},
  ""snapshots"": {snapshots},
  ""events_a_snapshot"": {(double)events / snapshots:F1},
  ""characters"": {characters / snapshots},
  ""bytes_to_parse_a_snapshot_afresh"": {CostOfParsingAfresh(player.Snapshot)}
}}"));
            player.CloseAsync().Wait();
        }

        // Runs for the middle of the level, where the fight is, firing in bursts.
        private static void Play(Player player, int frames)
        {
            long start = Stopwatch.GetTimestamp();
            for (int frame = 1; frame <= frames; frame++)
            {
                (player.Input.MoveX, player.Input.MoveZ) = (-player.Position.X, -player.Position.Z);
                player.Input.Facing = frame % 360;
                player.Input.Fire = frame % 60 < 10;
                player.Poll();
                double elapsed = (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency;
                Thread.Sleep(Math.Max(0, (int)(1000 * ((double)frame / FrameRate - elapsed))));
            }
        }

        // What protobuf's own parser takes for a snapshot as it was sent, before any is expanded.
        private static long CostOfParsingAfresh(Snapshot snapshot)
        {
            const int Times = 1000;
            Snapshot sent = snapshot.Clone();
            sent.Events.Clear();
            sent.Grenades.Clear();
            sent.SmokeClouds.Clear();
            sent.Items.Clear();
            byte[] bytes = sent.ToByteArray();
            return Allocated(() =>
            {
                for (int i = 0; i < Times; i++) Snapshot.Parser.ParseFrom(bytes.AsSpan());
            }) / Times;
        }

        // A megabyte of small arrays, made by another thread, must read as that and their overhead.
        private static void CheckTheMeter()
        {
            var kept = new byte[1000][];
            var thread = new Thread(() =>
            {
                for (int i = 0; i < kept.Length; i++) kept[i] = new byte[1000];
            });
            long bytes = Allocated(() =>
            {
                thread.Start();
                thread.Join();
            });
            Expect.That(bytes is > 1_000_000 and < 1_500_000, $"{bytes} would be a megabyte");
        }

        private static long Allocated(System.Action work)
        {
            long before = Meter();
            work();
            return Meter() - before;
        }

        // .NET keeps an exact count. Mono has only the size of its heap, which is as good if it
        // never collects: run mono-boehm, whose collector is Unity's, with GC_DONT_GC=1.
        private static Func<long> ChooseMeter()
        {
            if (typeof(GC).GetMethod("GetTotalAllocatedBytes") is { } method &&
                Type.GetType("Mono.Runtime") == null)
            {
                var count = (Func<bool, long>)method.CreateDelegate(typeof(Func<bool, long>));
                return () => count(true);
            }
            Expect.Equal(Environment.GetEnvironmentVariable("GC_DONT_GC"), "1");
            return () => GC.GetTotalMemory(false);
        }
    }
}
